#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace shakedown {

/// For each plotted channel: its value at both cursors, their difference, and the statistics of the frames between.
class RangePanel final : public LazyPanel {
    Q_OBJECT

public:
    explicit RangePanel(Workbench& workbench);

protected:
    void refresh() override;

private:
    void show(const QString& heading, const std::vector<QStringList>& rows);

    Workbench& m_workbench;
    QLabel* m_heading;
    QPushButton* m_measure;
    QTreeWidget* m_table;
};

/// Asks for a file, and writes every channel of the frames between the cursors, or of all frames with one cursor.
void saveRange(QWidget& parent, Workbench& workbench);

} // namespace shakedown
