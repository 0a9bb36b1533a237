#include "panels/study/sweep_results.h"

#include "panels/common/pictures.h"
#include "panels/common/prompts.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/study/heat_map.h"
#include "panels/study/study_page.h"
#include "panels/study/sweep_chart.h"
#include "runner/study/sweep_export.h"

#include <QComboBox>
#include <QHeaderView>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QTableView>

namespace shakedown {
namespace {

constexpr std::size_t mostLines = 8;

} // namespace

SweepResults::SweepResults(Workbench& workbench)
    : m_workbench(workbench), m_metric(narrowBox("metric")), m_across(narrowBox("across")), m_up(narrowBox("up")),
      m_asMap(new QToolButton), m_views(new QStackedWidget), m_chart(new SweepChart), m_map(new HeatMap),
      m_model(new RunsModel(this)), m_table(new QTableView), m_opened(new ElidedLabel),
      m_adopt(new QPushButton("Adopt")) {
    m_views->addWidget(m_chart);
    m_views->addWidget(m_map);
    QLabel* hint = plainLabel(
        "There is no metric to draw. Add one under Formulas, such as the greatest speed, and sweep again.", "muted");
    hint->setWordWrap(true);
    hint->setAlignment(Qt::AlignCenter);
    m_views->addWidget(hint);
    makeTable();
    auto* split = new QSplitter(Qt::Vertical);
    split->addWidget(m_views);
    split->addWidget(m_table);
    split->setSizes({3000, 2000});
    QVBoxLayout* column = panelLayout(this, 0);
    column->addLayout(makeChoices());
    column->addWidget(split, 1);
    column->addLayout(makeFooter());

    const auto open = [this](const std::shared_ptr<const study::Row>& row) { m_workbench.openRun(row); };
    connect(m_chart, &SweepChart::chosen, this, open);
    connect(m_map, &HeatMap::chosen, this, open);
    for (const auto signal : {&QTableView::clicked, &QTableView::activated})
        connect(m_table, signal, this,
                [this, open](const QModelIndex& index) { open(m_model->table().rows[index.row()]); });
    connect(&workbench.studies(), &Studies::sweepStarted, this, &SweepResults::chooseKeys);
    connect(&workbench.studies(), &Studies::changed, this, &LazyPanel::invalidate);
    connect(&workbench, &Workbench::openRunChanged, this, &LazyPanel::invalidate);
}

void SweepResults::makeTable() {
    m_table->setModel(m_model);
    m_table->setMinimumHeight(50);
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setSelectionBehavior(QTableView::SelectRows);
    m_table->setSelectionMode(QTableView::SingleSelection);
    m_table->setHorizontalScrollMode(QTableView::ScrollPerPixel);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_table->verticalHeader()->setMinimumSectionSize(0);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    QHeaderView* header = m_table->horizontalHeader();
    header->setHighlightSections(false);
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    header->setSortIndicator(0, Qt::AscendingOrder);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &SweepResults::redraw);
}

QLayout* SweepResults::makeChoices() {
    m_asMap->setObjectName("asMap");
    m_asMap->setText("Map");
    m_asMap->setCheckable(true);
    m_asMap->setToolTip("Draw a heat map of the two keys, in place of one line for each value of the second key");
    m_metric->setToolTip("The metric to draw");
    m_across->setToolTip("The key on the horizontal axis");
    m_up->setToolTip("A second key to plot by. Other varied keys add to the spread, as the seeds do.");
    auto* row = new QHBoxLayout;
    row->addWidget(m_metric, 4);
    row->addWidget(plainLabel("by", "muted"));
    row->addWidget(m_across, 3);
    row->addWidget(m_up, 3);
    row->addWidget(m_asMap);
    for (QComboBox* box : {m_metric, m_across, m_up})
        connect(box, &QComboBox::activated, this, &SweepResults::redraw);
    connect(m_asMap, &QToolButton::clicked, this, &SweepResults::redraw);
    return row;
}

QLayout* SweepResults::makeFooter() {
    m_opened->setObjectName("opened");
    m_adopt->setObjectName("adopt");
    m_adopt->setToolTip("Make the open run's values your own, as one edit that can be undone");
    auto* saving = new QPushButton("Save…");
    saving->setObjectName("saveRuns");
    saving->setToolTip("Save every run as CSV or JSON");
    auto* row = new QHBoxLayout;
    row->addWidget(m_opened, 1);
    row->addWidget(m_adopt);
    row->addWidget(saving);
    connect(m_adopt, &QPushButton::clicked, this, [this] {
        const auto run = m_workbench.openedRun();
        m_workbench.adopt(*run, QString("adopt run %1").arg(run->number));
    });
    connect(saving, &QPushButton::clicked, this, &SweepResults::save);
    return row;
}

std::string SweepResults::chosenMetric() const {
    return m_metric->currentText().toStdString();
}

void SweepResults::chooseKeys() {
    const study::SweepPlan& plan = *m_workbench.studies().plan();
    const std::vector<study::Factor>& factors = plan.factors();
    m_indices.clear();
    for (std::size_t i = 0; i < factors.size(); ++i)
        if (factors[i].levels.size() != 1)
            m_indices.push_back(i);
    std::ranges::stable_partition(m_indices, [&](std::size_t i) { return factors[i].isNumber(); });
    const bool hasTwo = m_indices.size() > 1;
    const study::Factor* second = hasTwo ? &factors[m_indices[1]] : nullptr;
    m_asMap->setChecked(second &&
                        (second->levels.empty() || second->levels.size() > (second->isNumber() ? 4 : mostLines)));
    if (plan.seedCount() > 1 || m_indices.empty())
        m_indices.push_back(factors.size());

    m_across->clear();
    m_up->clear();
    m_up->addItem("alone");
    for (const std::size_t i : m_indices) {
        const QString key = i < factors.size() ? qt(factors[i].key) : study::seedKey;
        m_across->addItem(key);
        m_up->addItem("and " + key);
    }
    m_up->setCurrentIndex(hasTwo ? 2 : 0);
    m_up->setVisible(m_indices.size() > 1);
    m_wantedMetric = m_workbench.studies().sweepSettings().metric;
    job().abandon();
    m_chart->display(nullptr);
    m_views->setCurrentWidget(m_chart);
    m_model->setTable({});
}

void SweepResults::refresh() {
    const bool isNewTheme = std::exchange(m_wasDark, currentTheme().dark) != currentTheme().dark;
    if (std::exchange(m_drawn, m_workbench.studies().sweep().result) != m_workbench.studies().sweep().result ||
        isNewTheme)
        redraw();
    markOpenRun();
}

void SweepResults::resizeEvent(QResizeEvent* /*event*/) {
    redraw(); // The axes' labels are chosen for the room that there is.
}

void SweepResults::redraw() {
    if (!m_drawn || m_drawn != m_workbench.studies().sweep().result)
        return;
    const study::Names all = m_drawn->metricNames();
    Texts names = m_drawn->mainMetrics;
    std::erase_if(names, [&](const std::string& name) { return !all.indexOf(name); });
    std::ranges::copy_if(all.names, std::back_inserter(names),
                         [&](const std::string& name) { return std::ranges::count(m_drawn->mainMetrics, name) == 0; });
    offerChoices(*m_metric, names);
    if (!names.empty())
        m_metric->setCurrentText(qt(std::exchange(m_wantedMetric, "")));

    const int up = m_up->currentIndex() - 1 == m_across->currentIndex() ? -1 : m_up->currentIndex() - 1;
    const bool asMap = up >= 0 && m_asMap->isChecked();
    m_asMap->setVisible(up >= 0);
    const QHeaderView* header = m_table->horizontalHeader();
    job().start([this, asMap, sweep = m_drawn, plan = m_workbench.studies().plan(), name = chosenMetric(),
                 across = m_indices[m_across->currentIndex()],
                 second = up < 0 ? std::nullopt : std::optional(m_indices[up]),
                 sortedBy = header->sortIndicatorSection(), order = header->sortIndicatorOrder()](const Job&) {
        constexpr std::size_t mostSteps = 200;
        const auto summary = std::make_shared<const study::Summary>(
            summaryOf(*sweep, name, {*plan, across, mostSteps},
                      second ? study::Scale(*plan, *second, asMap ? mostSteps : mostLines) : study::Scale()));
        return [this, asMap, summary, name, table = RunsTable::of(*sweep, name, sortedBy, order)] {
            m_views->setCurrentIndex(name.empty() ? 2 : static_cast<int>(asMap));
            asMap ? m_map->display(summary) : m_chart->display(summary);
            showTable(table);
            markOpenRun();
        };
    });
}

void SweepResults::showTable(RunsTable table) {
    if (!m_model->setTable(std::move(table)))
        return;
    const RunsTable& shown = m_model->table();
    QHeaderView* header = m_table->horizontalHeader();
    for (int column = 0; column < shown.columns(); ++column)
        header->moveSection(header->visualIndex(column), column);
    if (!shown.metrics.names.empty()) // The metric that is drawn goes beside the values, where a narrow panel shows it.
        header->moveSection(shown.checksColumn() + 1, shown.checksColumn() - 1);
    for (int column = 0; column < shown.columns(); ++column) {
        const bool isCount = column == 0 || column == shown.checksColumn() - 1;
        m_table->setColumnWidth(column, std::max(fontMetrics().horizontalAdvance(qt(shown.titleOf(column))) + 26,
                                                 isCount ? 54 : (column == shown.checksColumn() ? 260 : 80)));
    }
}

void SweepResults::markOpenRun() {
    const std::shared_ptr<const study::Row>& open = m_workbench.openedRun();
    const study::RowList& rows = m_model->table().rows;
    const auto listed = open ? std::ranges::find(rows, open) : rows.end();
    m_adopt->setEnabled(open != nullptr);
    m_opened->setText(open ? qt("Run " + std::to_string(open->number) + ": " + open->text())
                           : "Click a run to open it.");
    m_opened->setEnabled(open != nullptr);
    if (listed == rows.end())
        m_table->clearSelection();
    else if (const auto row = static_cast<int>(listed - rows.begin()); !m_table->selectionModel()->isRowSelected(row))
        m_table->selectRow(row);

    const Setup* setup = m_workbench.setup();
    const Setting* own = setup && m_chart->summary() ? setup->tuning.find(m_chart->summary()->across.key) : nullptr;
    m_chart->mark(own ? m_chart->summary()->across.positionOf(own->value) : missing,
                  listed == rows.end() ? 0 : open->number);
    if (m_views->currentWidget() == m_map)
        m_map->mark(listed == rows.end() ? nullptr : open.get());
}

void SweepResults::save() {
    const std::string file = askWhereToSave(this, "Save the Runs", suggestedFile(m_workbench, "-sweep.csv"),
                                            "CSV (*.csv);;JSON (*.json);;JSON Lines (*.jsonl)")
                                 .toStdString();
    if (!file.empty() && m_drawn)
        m_workbench.write(file, [file, sweep = m_drawn](const WriteRules& rules, const Job&) {
            writeOutput(rules, file, sweepProducer(*sweep, file));
        });
}

} // namespace shakedown
