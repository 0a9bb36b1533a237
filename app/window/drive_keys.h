#pragma once

#include "workbench/workbench.h"

#include <QSet>

namespace shakedown {

/// While the user drives, turns key presses into the source's inputs, whichever widget has the focus.
class DriveKeys final : public QObject {
    Q_OBJECT

public:
    explicit DriveKeys(Workbench& workbench);

    /// Help text that says which keys control which inputs.
    [[nodiscard]] QString guide() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] std::vector<InputInfo> inputs() const { return m_workbench.setup()->simulation()->inputs(); }
    void sendInputs();

    Workbench& m_workbench;
    QSet<QString> m_held;
};

} // namespace shakedown
