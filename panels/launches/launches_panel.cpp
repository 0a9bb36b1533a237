#include "panels/launches/launches_panel.h"

#include "analysis/containment/reach_map.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "panels/checks/report_list.h"
#include "panels/common/widgets.h"
#include "panels/launches/outcome_chart.h"

#include <QCheckBox>
#include <QComboBox>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>

namespace shakedown {

using launches::Ending;

LaunchesPanel::LaunchesPanel(Workbench& workbench)
    : m_workbench(workbench), m_launch(new QPushButton), m_quick(new QPushButton("Quick")), m_number(new QSpinBox),
      m_bar(new QProgressBar), m_status(wrappingLabel({}, "muted")), m_results(new QWidget), m_kinds(new QComboBox),
      m_speeds(new QComboBox), m_bySpeed(new OutcomeChart("speed, km/h")),
      m_byBearing(new OutcomeChart("bearing, ° (0 is head-on)")), m_places(new ReportList) {
    m_bar->setTextVisible(false);
    m_status->setObjectName("launchStatus");
    auto* charts = new QWidget;
    QVBoxLayout* stack = panelLayout(charts, 0);
    stack->addWidget(wrappingLabel("Share of launches. In a pair, the pale bar is before sealing.", "muted"));
    stack->addWidget(m_bySpeed, 1);
    stack->addWidget(m_byBearing, 1);
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->addTab(m_places, "Places");
    tabs->addTab(charts, "Charts");
    QVBoxLayout* results = panelLayout(m_results, 0);
    results->addLayout(makeCounts());
    results->addLayout(makeFilters());
    results->addWidget(tabs, 1);

    QVBoxLayout* column = panelLayout(this, 8);
    column->addLayout(makeButtons());
    column->addWidget(m_bar);
    column->addWidget(m_status);
    column->addWidget(m_results, 1);
    column->addStretch();

    connect(&workbench.launches(), &Launches::changed, this, &LazyPanel::invalidate);
    for (const auto signal : {&Workbench::mapChanged, &Workbench::documentChanged, &Workbench::replayChanged})
        connect(&workbench, signal, this, &LazyPanel::invalidate);
    const auto visit = [this](const QListWidgetItem* item) {
        if (const int number = m_listed.at(m_places->row(item)); number > 0 && shownEntry())
            m_workbench.replay(number, !shownEntry()->tally->ground->isSealed);
    };
    connect(m_places, &QListWidget::itemClicked, this, visit);
    connect(m_places, &QListWidget::itemActivated, this, visit);
}

QLayout* LaunchesPanel::makeButtons() {
    m_launch->setObjectName("launch");
    m_quick->setToolTip("Run a sample: every Nth launch, where N is the tunable launch.sample");
    m_number->setObjectName("launchNumber");
    m_number->setAccessibleName("The launch to replay");
    m_number->setRange(0, limits::launches);
    m_number->setPrefix("No. ");
    m_number->setSpecialValueText("The lap");
    m_number->setKeyboardTracking(false);
    m_number->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_number->setToolTip("The launch that is replaying. Type a number, or 0 for the lap.");
    connect(m_launch, &QPushButton::clicked, this,
            [this] { m_workbench.launches().busy() ? m_workbench.launches().cancel() : m_workbench.launch(false); });
    connect(m_quick, &QPushButton::clicked, this, [this] {
        m_launch->setFocus(); // Quick is about to be disabled, which would move the focus to the number field.
        m_workbench.launch(true);
    });
    connect(m_number, &QSpinBox::valueChanged, this,
            [this](int number) { m_workbench.replay(number, m_workbench.showsAsDrawn()); });
    auto* row = new QHBoxLayout;
    row->addWidget(m_launch);
    row->addWidget(m_quick);
    row->addStretch();
    row->addWidget(plainLabel("Replay", "muted"));
    row->addWidget(m_number);
    return row;
}

QLayout* LaunchesPanel::makeCounts() {
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    for (int column = 0; column < 2; ++column)
        grid->addWidget(m_headings.at(column) = plainLabel({}, "muted"), 0, column + 1, Qt::AlignRight);
    for (const Ending ending : {Ending::Escaped, Ending::Pinned, Ending::Perched, Ending::Contained}) {
        const QString name = qt(launches::nameIn(launches::endingNames(), ending));
        const EndingRow& row =
            m_rows.emplace_back(EndingRow{ending, new QCheckBox(name), {plainLabel(), plainLabel()}});
        const Colour colour = launches::colourOf(ending);
        QPixmap swatch(14, 4);
        swatch.fill(QColor::fromRgbF(colour.r, colour.g, colour.b).darker(ending == Ending::Contained ? 135 : 100));
        row.shown->setIcon(swatch);
        row.shown->setObjectName(name);
        row.shown->setToolTip("Show launches with this ending on the map");
        grid->addWidget(row.shown, grid->rowCount(), 0);
        for (int column = 0; column < 2; ++column) {
            row.counts.at(column)->setObjectName(name + (column == 0 ? " as drawn" : " sealed"));
            grid->addWidget(row.counts.at(column), grid->rowCount() - 1, column + 1, Qt::AlignRight);
        }
        connect(row.shown, &QCheckBox::clicked, this, &LaunchesPanel::applyFilter);
    }
    return grid;
}

QLayout* LaunchesPanel::makeFilters() {
    m_kinds->addItem("Every kind");
    for (const std::string& kind : launches::kindNames())
        m_kinds->addItem(qt(kind));
    auto* row = new QHBoxLayout;
    for (const auto& [box, name] : {std::pair(m_kinds, "launchKinds"), {m_speeds, "launchSpeeds"}}) {
        box->setObjectName(name);
        row->addWidget(box, 1);
        connect(box, &QComboBox::activated, this, &LaunchesPanel::applyFilter);
    }
    return row;
}

void LaunchesPanel::applyFilter() {
    launches::Filter filter;
    for (const EndingRow& row : m_rows)
        if (!row.shown->isChecked())
            filter.hiddenEndings.insert(row.ending);
    if (m_kinds->currentIndex() > 0)
        filter.kind = static_cast<launches::Kind>(m_kinds->currentIndex() - 1);
    if (m_speeds->currentIndex() > 0)
        filter.speed = m_speeds->currentData().toDouble();
    m_workbench.launches().setFilter(filter);
}

const Launches::Entry* LaunchesPanel::shownEntry() const {
    return m_workbench.map() ? m_workbench.launches().entryFor(*m_workbench.map()) : nullptr;
}

void LaunchesPanel::refresh() {
    const QSignalBlocker quiet(m_number);
    if (m_number->value() != m_workbench.replayed())
        m_number->setValue(m_workbench.replayed());
    showProgress();
    showCounts();
    listPlaces();
}

void LaunchesPanel::showProgress() {
    const Launches& all = m_workbench.launches();
    const bool isReady = m_workbench.map() && m_workbench.map()->start;
    m_launch->setText(all.busy() ? "Cancel" : "Launch All");
    m_launch->setEnabled(isReady || all.busy());
    m_quick->setEnabled(isReady && !all.busy());
    m_number->setEnabled(isReady);
    m_bar->setVisible(all.busy());
    m_bar->setRange(0, all.running() ? static_cast<int>(all.running()->planned) : 0);
    m_bar->setValue(all.running() ? static_cast<int>(all.running()->results.size()) : 0);

    const Launches::Entry* entry = shownEntry();
    std::string text = isReady ? "Throws the car at every wall of the map that is showing. Then click a line on the "
                                 "map to watch that launch."
                               : "Set the track's start on the map, then launch.";
    if (all.busy())
        text = all.running() ? progressText(*all.running()) : "Getting ready";
    else if (entry && m_workbench.isStale(*entry))
        text = "The track or a constant has changed since the last launch. Launch again.";
    else if (entry)
        text = (entry->tally->isComplete() ? "" : "Cancelled after ") + std::to_string(entry->tally->launches.total) +
               " launches and " + counted(entry->tally->drops.total, "drop") + " in " +
               fixedText(entry->tally->seconds, 1) + " s, with " + entry->tally->ground->car->spec().name + "." +
               (entry->tally->reused > 0
                    ? " The edit could not affect " + std::to_string(entry->tally->reused) + " of them."
                    : "");
    m_status->setText(qt(text));
}

void LaunchesPanel::showColumn(std::size_t column) {
    const launches::Filter& filter = m_workbench.launches().filter();
    const Launches::Entry& entry = m_workbench.launches().entry(column == 1);
    const bool isStale = entry.tally && m_workbench.isStale(entry);
    m_headings.at(column)->setText(QString(column == 1 ? containment::sealedMapName : containment::drawnMapName) +
                                   (isStale ? " (old)" : ""));
    launches::Counts counts;
    for (const auto& result : entry.tally ? entry.tally->results : launches::Results())
        if (filter.passes(result->launch))
            counts.add(*result);
    for (const EndingRow& row : m_rows) {
        row.shown->setChecked(!filter.hiddenEndings.contains(row.ending));
        row.counts.at(column)->setText(entry.tally ? QString::number(counts.of(row.ending)) : "–");
        setRole(row.counts.at(column),
                isStale ? "muted" : (row.ending == Ending::Escaped && counts.of(row.ending) > 0 ? "error" : ""));
    }
}

void LaunchesPanel::showCounts() {
    const Launches& all = m_workbench.launches();
    const launches::Filter& filter = all.filter();
    std::vector<std::map<double, launches::Counts>> bySpeed;
    std::vector<std::map<double, launches::Counts>> byBearing;
    std::set<double> speeds;
    for (std::size_t column = 0; column < 2; ++column) {
        const Launches::Entry& entry = all.entry(column == 1);
        showColumn(column);
        for (const auto& result : entry.tally ? entry.tally->results : launches::Results())
            speeds.insert(result->launch.speed);
        if (entry.tally) {
            bySpeed.push_back(countsBy(entry.tally->results, &launches::Launch::speed, filter));
            byBearing.push_back(countsBy(entry.tally->results, &launches::Launch::bearing, filter));
        }
    }
    m_results->setVisible(!speeds.empty());
    m_bySpeed->setCounts(bySpeed, filter.hiddenEndings);
    m_byBearing->setCounts(byBearing, filter.hiddenEndings);
    m_kinds->setCurrentIndex(filter.kind ? static_cast<int>(*filter.kind) + 1 : 0);
    if (m_speeds->view()->isVisible())
        return;
    m_speeds->clear();
    m_speeds->addItem("Every speed");
    for (const double speed : speeds)
        m_speeds->addItem(qt(roundedText(speed) + " km/h"), speed);
    m_speeds->setCurrentIndex(filter.speed ? std::max(m_speeds->findData(*filter.speed), 0) : 0);
}

void LaunchesPanel::listPlaces() {
    std::vector<ReportList::Row> rows;
    m_listed.clear();
    const auto add = [&](ReportList::Row row, int number) {
        rows.push_back(std::move(row));
        m_listed.push_back(number);
    };
    const Launches::Entry* entry = shownEntry();
    if (!entry) {
        add({std::nullopt, "No launches on this map yet"}, 0);
        return m_places->setRows(rows);
    }
    const launches::Tally& tally = *entry->tally;
    const std::vector<Finding> findings = tally.findings();
    const std::vector<const launches::Exit*> exits = tally.listedExits();
    const auto known = std::ranges::count_if(tally.exits, [](const launches::Exit& exit) { return exit.leak != 0; });
    add({std::nullopt, qt(tally.exits.empty() ? "No car got out"
                                              : counted(tally.exits.size(), "exit") + ", " + std::to_string(known) +
                                                    " at a known leak or trap")},
        0);
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const Finding& finding = findings[i];
        const Glyph glyph = finding.severity == Severity::Failure ? Glyph::Fail : Glyph::Warn;
        if (finding.spot)
            add({glyph, qt(exits[i]->origin() + ": " + exits[i]->text(tally.mesh())), "",
                 qt("At " + tally.mesh().space.text(finding.spot->at) + ". " + finding.why + " " + finding.remedy)},
                exits[i]->example->launch.number);
        else
            add({glyph, qt(finding.message), "", qt(finding.why + " " + finding.remedy)}, 0);
    }
    m_places->setRows(rows);
}

} // namespace shakedown
