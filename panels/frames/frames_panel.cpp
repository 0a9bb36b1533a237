#include "panels/frames/frames_panel.h"

#include "panels/common/widgets.h"

#include <QHeaderView>
#include <QScrollBar>

namespace shakedown {

FramesView::FramesView(FramesModel* model) {
    setModel(model);
    setShowGrid(false);
    setWordWrap(false);
    setCornerButtonEnabled(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setAutoScroll(false);
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    const auto fit = [this, model] {
        for (int column = 0; column < model->columnCount({}); ++column)
            setColumnWidth(column,
                           std::clamp(fontMetrics().horizontalAdvance(
                                          model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()) +
                                          22,
                                      86, 200));
    };
    connect(model, &QAbstractItemModel::modelReset, this, fit);
    connect(model, &QAbstractItemModel::headerDataChanged, this, fit);
}

FramesPanel::FramesPanel(Workbench& workbench)
    : m_workbench(workbench), m_model(new FramesModel(this)), m_view(new FramesView(m_model)) {
    panelLayout(this, 4)->addWidget(m_view);
    const auto follow = [this] {
        m_tableIsStale = true;
        invalidate();
    };
    connect(&workbench, &Workbench::outcomeChanged, this, follow);
    connect(&workbench.selection(), &Selection::plottedChanged, this, follow);
    connect(&workbench.cursor(), &TimeCursor::moved, this, &LazyPanel::invalidate);
    connect(m_view, &QTableView::clicked, this, [this](const QModelIndex& index) {
        m_workbench.focusOn({.time = m_model->axis().at(m_model->window().first + index.row())});
    });
}

void FramesPanel::refresh() {
    constexpr std::size_t reach = 500; // Rows either side of the cursor.
    if (std::exchange(m_tableIsStale, false))
        m_model->setTable(m_workbench.hasFrames() ? m_workbench.outcome()->run.tables.front() : Table(),
                          m_workbench.selection().plotted(), m_workbench.cursor().decimals());
    const Axis& axis = m_model->axis();
    if (axis.size() == 0)
        return;
    const std::size_t row = axis.rowAt(m_workbench.cursor().time());
    const Rows before = m_model->window();
    const int top = m_view->rowAt(0);
    const int shown = m_view->viewport()->height() / m_view->verticalHeader()->defaultSectionSize();
    const bool inSight =
        top >= 0 && row >= before.first + top && row < std::min(before.first + top + shown, before.end);
    const std::size_t first = row - std::min(row, reach);
    m_model->setWindow({first, std::min(row + reach, axis.size())});
    // A row that is in sight stays where it is, so that the table does not move under a click.
    const int above = inSight ? static_cast<int>(row - before.first) - top : shown / 2;
    m_view->doItemsLayout();
    m_view->verticalScrollBar()->setValue(static_cast<int>(row - first) - above);
    m_view->selectRow(static_cast<int>(row - first));
}

} // namespace shakedown
