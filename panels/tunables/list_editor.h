#pragma once

#include "panels/tunables/list_curve.h"
#include "workbench/workbench.h"

#include <QDialog>
#include <QLabel>
#include <QTableWidget>

namespace shakedown {

/// A window with a list's items as a table and, for numbers, as a curve. Each edit takes effect at once. It deletes
/// itself when it is closed.
class ListEditor final : public QDialog {
    Q_OBJECT

public:
    ListEditor(Workbench& workbench, Tunable tunable, QWidget* parent);

private:
    void follow();
    /// `m_items` with a change made to it becomes the tunable's value.
    void submit(const std::function<void(std::vector<Value>&)>& change, int gesture = 0);

    Workbench& m_workbench;
    Tunable m_tunable;
    std::vector<Value> m_items;
    QTableWidget* m_table;
    ListCurve* m_curve;
    QLabel* m_error;
    int m_gesture = 0;
};

} // namespace shakedown
