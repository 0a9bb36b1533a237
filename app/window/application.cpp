#include "app/window/application.h"

#include "panels/common/theme.h"

#include <QIcon>
#include <QSettings>

namespace shakedown {
namespace {

/// Qt3D warns when it is made off the GUI thread, and the offscreen platform at each layout. Neither matters.
/// Where the display cannot be reached, Qt would abort.
void filterMessage(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (type == QtFatalMsg && message.contains("platform plugin")) {
        fputs("shakedown: the display cannot be opened; check DISPLAY, or unset it\n", stderr);
        std::_Exit(2);
    }
    if (!message.contains("installEventFilter") && !message.contains("propagateSizeHints"))
        fprintf(stderr, "%s\n", qPrintable(qFormatLogMessage(type, context, message)));
}

/// Returns `count`, so that it can run before the application is made.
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

} // namespace shakedown
