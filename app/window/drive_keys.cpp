#include "app/window/drive_keys.h"

#include "core/base/text.h"
#include "panels/common/widgets.h"

#include <QApplication>
#include <QKeyEvent>

namespace shakedown {

DriveKeys::DriveKeys(Workbench& workbench) : m_workbench(workbench) {
    connect(&workbench.runs(), &Runs::drivingChanged, this, [this] {
        m_held.clear();
        if (m_workbench.runs().live())
            qApp->installEventFilter(this);
        else
            qApp->removeEventFilter(this);
    });
}

QString DriveKeys::guide() const {
    const std::string own = m_workbench.setup()->simulation()->driveGuide();
    std::string text = (own.empty() ? "You are driving." : own) + " ";
    for (const InputInfo& input : inputs())
        if (input.pointer == InputInfo::Pointer::None && !input.raisingKeys.empty())
            text += input.name + ": " + (input.loweringKeys.empty() ? "" : joined(input.loweringKeys, "/") + " and ") +
                    joined(input.raisingKeys, "/") + ".  ";
    return qt(text + "Esc stops, and keeps the drive for replay.");
}

void DriveKeys::sendInputs() {
    const auto anyHeld = [this](const Texts& keys) {
        return std::ranges::any_of(keys, [this](const std::string& key) { return m_held.contains(qt(key)); }) ? 1.0
                                                                                                              : 0.0;
    };
    if (m_workbench.setup()->traits().hasOwnWindow)
        return;
    const std::vector<InputInfo> all = inputs();
    for (std::size_t i = 0; i < all.size(); ++i)
        if (all[i].pointer == InputInfo::Pointer::None)
            m_workbench.runs().live()->set(i, anyHeld(all[i].raisingKeys) - anyHeld(all[i].loweringKeys));
}

bool DriveKeys::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::ApplicationDeactivate) { // The key releases will go to another program.
        m_held.clear();
        sendInputs();
    }
    if (type != QEvent::KeyPress && type != QEvent::KeyRelease && type != QEvent::ShortcutOverride)
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    const std::string name = QKeySequence(key.key()).toString().toStdString();
    const bool isControl = std::ranges::any_of(inputs(), [&](const InputInfo& input) {
        return std::ranges::count(input.raisingKeys, name) + std::ranges::count(input.loweringKeys, name) > 0;
    });
    if ((!isControl && key.key() != Qt::Key_Escape) ||
        (type != QEvent::KeyRelease && key.modifiers().testFlag(Qt::ControlModifier)))
        return false;
    event->accept();
    if (type == QEvent::ShortcutOverride || key.isAutoRepeat())
        return true;
    if (key.key() == Qt::Key_Escape)
        m_workbench.runs().live()->finish();
    else if (type == QEvent::KeyPress)
        m_held.insert(qt(name));
    else
        m_held.remove(qt(name));
    sendInputs();
    return true;
}

} // namespace shakedown
