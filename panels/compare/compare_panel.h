#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace shakedown {

/// Lists the compared runs, how they are aligned with the open run, and where they diverge from it. The tunables,
/// metrics and channels that differ are shown side by side.
class ComparePanel final : public LazyPanel {
    Q_OBJECT

public:
    explicit ComparePanel(Workbench& workbench);

    /// Asks for logs, recordings or scenes to compare with.
    void browse();

protected:
    void refresh() override;

private:
    void showSettings(const Outcome& outcome);
    void addRun(const Reference& reference, std::size_t number);
    void addSideBySide(const QString& title, const std::vector<SideBySide>& rows);
    void addChannels(const Outcome& outcome);
    QTreeWidgetItem* addGroup(const QString& title);
    void removeChosen();

    Workbench& m_workbench;
    QComboBox* m_align;
    QLineEdit* m_tolerance;
    QPushButton* m_remove;
    QPushButton* m_pair;
    QTreeWidget* m_tree;
    QStringList m_folded;
};

} // namespace shakedown
