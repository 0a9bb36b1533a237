#include "app/window/application.h"

#include "panels/common/theme.h"

#include <QIcon>
#include <QSettings>

namespace shakedown {
namespace {

/// Hides harmless warnings: Qt3D's when created off the GUI thread, the offscreen platform's at each layout, and that
/// of a CI job with no session. If the display cannot be opened, exits with a message before Qt aborts.
void filterMessage(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (type == QtFatalMsg && message.contains("platform plugin")) {
        fputs("shakedown: the display cannot be opened; check DISPLAY, or unset it\n", stderr);
        std::_Exit(2);
    }
    if (!message.contains("installEventFilter") && !message.contains("propagateSizeHints") &&
        !message.contains("XDG_RUNTIME_DIR"))
        fprintf(stderr, "%s\n", qPrintable(qFormatLogMessage(type, context, message)));
}

/// Installs `filterMessage`. Returns `count`, so that the call can be an argument to the `QApplication`.
int& withMessagesFiltered(int& count) {
    qInstallMessageHandler(filterMessage);
    return count;
}

} // namespace

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

Application::Application() : m_application(withMessagesFiltered(m_count), m_arguments.data()) {
    QApplication::setOrganizationName("shakedown");
    QApplication::setApplicationName("shakedown");
    QApplication::setDesktopFileName("shakedown");
    QApplication::setWindowIcon(QIcon::fromTheme("shakedown"));
    QSettings::setDefaultFormat(QSettings::IniFormat);
    applyTheme(QSettings().value("light").toBool() ? lightTheme() : darkTheme());
}

OffscreenApplication::OffscreenApplication() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    m_application.emplace();
    applyTheme(darkTheme());
}

} // namespace shakedown
