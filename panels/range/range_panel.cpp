#include "panels/range/range_panel.h"

#include "analysis/signals/statistics.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/export/frames_export.h"
#include "panels/common/pictures.h"
#include "panels/common/prompts.h"
#include "panels/common/widgets.h"

#include <QHeaderView>

namespace shakedown {
namespace {

QStringList rangeRow(const Series& series, Range range) {
    const ChannelInfo& info = series.channel->info;
    const ShownUnit unit = shownUnit(info.unit);
    const Rows rows = series.axis->rowsBetween(range.low, range.high);
    const double from = series.at(range.low);
    const double to = series.at(range.high);
    QStringList cells{qt(info.name + (unit.unit.empty() ? "" : ", " + unit.unit))};
    if (!info.states.empty())
        return cells << qt(sampleText(from, info)) << qt(sampleText(to, info));
    const Statistics all = statisticsOf(series.channel->values, rows);
    for (const double value : {from, to, decimalSum(to, -from), all.least, all.greatest, all.mean, all.deviation,
                               all.rms, range.width() > 0 ? (to - from) / range.width() : missing})
        cells << qt(roundedText(value * unit.factor, 5));
    return cells;
}

} // namespace

RangePanel::RangePanel(Workbench& workbench)
    : m_workbench(workbench), m_heading(wrappingLabel()), m_measure(new QPushButton), m_table(new QTreeWidget) {
    m_table->setHeaderLabels({"Channel", "From", "To", "Change", "Min", "Max", "Mean", "Std", "RMS", "Change/s"});
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (int column = 1; column < m_table->columnCount(); ++column)
        m_table->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    m_heading->setObjectName("heading");
    m_measure->setObjectName("measure");
    m_measure->setToolTip("Leave a second cursor here (M), or hold Ctrl and drag on a plot");
    auto* save = new QPushButton("Save as CSV…");
    save->setObjectName("saveRange");
    auto* top = new QHBoxLayout;
    top->addWidget(m_heading, 1);
    top->addWidget(m_measure);
    top->addWidget(save);
    QVBoxLayout* layout = panelLayout(this, 6);
    layout->addLayout(top);
    layout->addWidget(m_table);

    TimeCursor& cursor = workbench.cursor();
    connect(m_measure, &QPushButton::clicked, &cursor, &TimeCursor::toggleSecond);
    connect(save, &QPushButton::clicked, this, [this] { saveRange(*this, m_workbench); });
    connect(&workbench, &Workbench::outcomeChanged, this, &LazyPanel::invalidate);
    connect(&workbench.selection(), &Selection::plottedChanged, this, &LazyPanel::invalidate);
    connect(&cursor, &TimeCursor::moved, this, [this, &cursor, had = false]() mutable {
        if (std::exchange(had, cursor.second().has_value()) || had)
            invalidate();
    });
}

void RangePanel::refresh() {
    const TimeCursor& cursor = m_workbench.cursor();
    m_measure->setText(cursor.second() ? "Clear" : "Measure from here");
    if (!m_workbench.hasFrames())
        return show({}, {});
    const Range range = cursor.range();
    const auto timeText = [&](double seconds) { return fixedText(seconds, cursor.decimals()); };
    const std::string frames =
        counted(m_workbench.outcome()->run.tables.front().axis.rowsBetween(range.low, range.high).size(), "frame");
    const std::string heading = cursor.second() ? timeText(range.low) + " to " + timeText(range.high) + " s: Δ " +
                                                      timeText(range.width()) + " s, " + frames
                                                : "The whole run: " + frames;
    job().start([this, outcome = m_workbench.runs().current(), names = m_workbench.selection().plotted(), range,
                 heading](const Job&) {
        std::vector<QStringList> rows;
        for (const std::string& name : names)
            if (const Series series = findSeries(outcome->run, name))
                rows.push_back(rangeRow(series, range));
        return [this, rows, heading] { show(qt(heading), rows); };
    });
}

void RangePanel::show(const QString& heading, const std::vector<QStringList>& rows) {
    m_heading->setText(heading);
    m_table->clear();
    for (const QStringList& cells : rows) {
        auto* item = new QTreeWidgetItem(m_table, {cells.front()});
        for (int column = 1; column < cells.size(); ++column) {
            item->setText(column, "  " + cells[column]);
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
}

void saveRange(QWidget& parent, Workbench& workbench) {
    if (!workbench.hasFrames())
        return;
    const Range range = workbench.cursor().range();
    const std::shared_ptr<const Outcome> outcome = workbench.runs().current();
    const std::string file = askWhereToSave(&parent, "Save the Range", suggestedFile(workbench, "-range.csv"),
                                            "CSV (*.csv);;JSON Lines (*.jsonl)")
                                 .toStdString();
    if (file.empty())
        return;
    workbench.write(file, [=](const WriteRules& rules, const Job& job) {
        const Table& frames = outcome->run.tables.front();
        writeOutput(rules, file, framesProducer(frames, frames.axis.rowsBetween(range.low, range.high), file, job));
    });
}

} // namespace shakedown
