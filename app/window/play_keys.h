#pragma once

#include "workbench/workbench.h"

#include <QSet>

namespace shakedown {

/// While the user plays, turns the keys that the source names into its inputs, wherever the focus is.
class PlayKeys final : public QObject {
    Q_OBJECT

public:
    explicit PlayKeys(Workbench& workbench);

    /// Which keys do what.
    [[nodiscard]] QString guide() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] std::vector<InputInfo> inputs() const { return m_workbench.setup()->simulation->source->inputs(); }
    void sendInputs();

    Workbench& m_workbench;
    QSet<QString> m_held;
};

} // namespace shakedown
