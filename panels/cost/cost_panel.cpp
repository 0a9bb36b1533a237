#include "panels/cost/cost_panel.h"

#include "panels/common/column_fitting.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "runner/evaluate/cost_report.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace shakedown {
namespace {

constexpr int shareRole = Qt::UserRole;

/// Draws a stage's share of the step as a bar behind its name.
class ShareBars final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QRectF bar = option.rect.adjusted(0, 2, 0, -2);
        bar.setWidth(bar.width() * index.data(shareRole).toDouble());
        painter->fillRect(bar, withAlpha(currentTheme().accent, 80));
        QStyledItemDelegate::paint(painter, option, index);
    }
};

} // namespace

CostPanel::CostPanel(Workbench& workbench) : m_workbench(workbench), m_lines(new QTreeWidget) {
    m_lines->setHeaderLabels({"", "Now", ""});
    m_lines->setRootIsDecorated(false);
    m_lines->setUniformRowHeights(true);
    m_lines->setItemDelegateForColumn(0, new ShareBars(this));
    fitColumns(*m_lines, 0);
    for (const int column : {1, 2})
        m_lines->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    QVBoxLayout* layout = panelLayout(this, 6);
    layout->addWidget(m_lines);
    layout->addWidget(wrappingLabel(
        "Average per step, or total for an audit. Wall-clock times vary. Double-click a counter to plot it.", "muted"));
    connect(&workbench, &Workbench::outcomeChanged, this, &LazyPanel::invalidate);
    connect(m_lines, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { emit m_workbench.selection().plotWanted({item->text(0).toStdString()}); });
}

void CostPanel::refresh() {
    const Outcome* outcome = m_workbench.outcome();
    if (outcome && !outcome->run.complete) // Keep showing the last complete run's figures.
        return;
    m_lines->clear();
    if (!outcome)
        return;
    const Reference* other =
        outcome->references.empty() || outcome->references.front().problem ? nullptr : &outcome->references.front();
    const std::vector<Metric> lines = costLinesOf(outcome->run, outcome->evaluationSeconds);
    const std::vector<Metric> before = other ? costLinesOf(*other->simulated, missing) : std::vector<Metric>();
    m_lines->setColumnHidden(2, !other);
    m_lines->headerItem()->setText(2, other ? qt(other->name) : QString());
    const std::size_t stages = outcome->run.cost.stages.size();
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto textOf = [&](double value) {
            return qt(quantityText(value < 1000 ? snapped(value, 0.1) : std::round(value), lines[i].unit));
        };
        const auto twin = std::ranges::find(before, lines[i].name, &Metric::name);
        auto* item = new QTreeWidgetItem(
            m_lines, {qt(lines[i].name), textOf(lines[i].value), textOf(twin == before.end() ? missing : twin->value)});
        item->setData(0, shareRole, i < stages && lines[stages].value > 0 ? lines[i].value / lines[stages].value : 0.0);
        for (const int column : {1, 2})
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
}

} // namespace shakedown
