#include "app/window/application.h"

#include "panels/common/theme.h"

#include <QSettings>

namespace shakedown {
namespace {

/// Qt3D warns when it is made off the GUI thread, and the offscreen platform at each layout. Neither matters.
void quietenKnownWarnings(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (!message.contains("installEventFilter") && !message.contains("propagateSizeHints"))
        fprintf(stderr, "%s\n", qPrintable(qFormatLogMessage(type, context, message)));
}

} // namespace

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

Application::Application() : m_application(m_count, m_arguments.data()) {
    qInstallMessageHandler(quietenKnownWarnings);
    QApplication::setOrganizationName("shakedown");
    QApplication::setApplicationName("shakedown");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    applyTheme(QSettings().value("light").toBool() ? lightTheme() : darkTheme());
}

} // namespace shakedown
