#include "panels/metrics/metrics_panel.h"

#include "panels/common/column_fitting.h"
#include "panels/common/widgets.h"

#include <QHeaderView>

namespace shakedown {
namespace {

enum MetricColumn { NameColumn, NowColumn, PinnedColumn };

} // namespace

MetricsPanel::MetricsPanel(Workbench& workbench) : m_workbench(workbench) {
    setHeaderLabels({"Metric", "Now", "Pinned"});
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setViewportMargins(6, 0, 6, 0);
    fitColumns(*this, NameColumn);
    for (const int column : {NowColumn, PinnedColumn})
        headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    connect(&workbench, &Workbench::outcomeChanged, this, &MetricsPanel::follow);
}

void MetricsPanel::follow() {
    if (!m_workbench.outcome())
        return clear();
    const std::vector<Metric>& metrics = m_workbench.outcome()->run.metrics;
    const std::vector<Reference>& references = m_workbench.outcome()->references;
    const Reference* pinned = references.empty() ? nullptr : &references.front();
    setColumnHidden(PinnedColumn, !pinned);
    headerItem()->setText(PinnedColumn, !pinned || pinned->isPinned() ? "Pinned" : qt(pinned->name));
    while (topLevelItemCount() > std::ssize(metrics))
        delete takeTopLevelItem(topLevelItemCount() - 1);
    for (int row = 0; row < std::ssize(metrics); ++row) {
        const Metric& metric = metrics[row];
        QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        item->setText(NameColumn, qt(metric.name));
        item->setText(NowColumn, qt(quantityText(metric.value, metric.unit)));
        if (pinned) {
            const auto before = std::ranges::find(pinned->run.metrics, metric.name, &Metric::name);
            item->setText(PinnedColumn,
                          qt(quantityText(before == pinned->run.metrics.end() ? missing : before->value, metric.unit)));
        }
        QFont weight = font();
        weight.setBold(pinned && item->text(NowColumn) != item->text(PinnedColumn));
        item->setFont(NowColumn, weight);
        for (const int column : {NowColumn, PinnedColumn})
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
}

} // namespace shakedown
