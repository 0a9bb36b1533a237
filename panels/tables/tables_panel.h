#pragma once

#include "workbench/workbench.h"

#include <QComboBox>
#include <QTreeView>

class QSortFilterProxyModel;

namespace shakedown {

class RecordsModel;

/// Shows the run's tables one at a time, to sort and to save. A click on a row goes to its time or distance.
class TablesPanel final : public QWidget {
    Q_OBJECT

public:
    explicit TablesPanel(Workbench& workbench);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void save();
    void visit(int row);

    Workbench& m_workbench;
    QString m_chosen;
    QComboBox* m_choice;
    QTreeView* m_view;
    RecordsModel* m_model;
    QSortFilterProxyModel* m_sorted;
};

} // namespace shakedown
