#pragma once

#include "panels/viewport/picking.h"
#include "workbench/workbench.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace shakedown {

/// Shows the picked object's channel values at the cursor. A click on a value plots it, and a button plots them all.
class PickCard final : public QFrame {
    Q_OBJECT

public:
    PickCard(Workbench& workbench, QWidget* parent);

    [[nodiscard]] const std::optional<Pick>& pick() const { return m_pick; }
    /// Sets the picked object. With no pick, the card is hidden.
    void setPick(std::optional<Pick> pick);
    /// Shows the values at the time of `frame`.
    void follow(const ViewFrame& frame);

signals:
    void pickChanged();

private:
    void plotAll();

    Workbench& m_workbench;
    std::optional<Pick> m_pick;
    Texts m_channels;
    QLabel* m_title;
    QLabel* m_place;
    QTreeWidget* m_values;
    QPushButton* m_plot;
};

} // namespace shakedown
