#include "panels/study/sweep_page.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "panels/study/sweep_results.h"
#include "workbench/study_changes.h"

#include <QScopedValueRollback>
#include <QSpinBox>
#include <QVBoxLayout>

namespace shakedown {

SweepPage::SweepPage(Workbench& workbench)
    : StudyPage(workbench, Studies::Kind::Sweep, "Sweep"),
      m_vary(new PairList("Vary a tunable, or the preset", ValueFields::Form::Steps,
                          [&workbench](const std::string& key) { return wholeRangeOf(*workbench.setup(), key, 11); })),
      m_sample(new QSpinBox), m_results(new SweepResults(workbench)) {
    m_vary->setObjectName("vary");
    m_sample->setObjectName("sample");
    m_sample->setRange(0, limits::sweepRuns);
    m_sample->setSingleStep(50);
    m_sample->setSuffix(" points");
    m_sample->setSpecialValueText("The whole grid");
    m_sample->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_sample->setToolTip("Number of quasi-random points to run in place of the grid. Type 0 for the whole grid");
    form()->addWidget(m_vary);
    options()->addWidget(m_sample);
    addResults(m_results);

    offerNames([this](const std::string& name) { load(study::sweepNamed(*this->workbench().setup(), name, {})); },
               [this](const std::string& name) {
                   SweepSettings named = settings();
                   named.name = name;
                   named.metric = m_results->chosenMetric();
                   return namingOf(*this->workbench().setup(), named);
               });
    connect(m_vary, &PairList::edited, this, [this] { showName(""); });
    connect(&studies(), &Studies::sweepStarted, this, [this] {
        if (!m_isStarting) // A check, a slider or a ranking started this sweep.
            load(studies().sweepSettings());
    });
    connect(&workbench, &Workbench::documentReplaced, this, [this] {
        const Setup* setup = this->workbench().setup();
        load(setup && !setup->scene.sweeps.empty() ? setup->scene.sweeps.front() : SweepSettings{.vary = {{}}});
    });
}

void SweepPage::load(const SweepSettings& settings) {
    refresh();
    m_vary->setPairs(settings.vary);
    seeds()->setValue(static_cast<int>(settings.seeds));
    m_sample->setValue(static_cast<int>(settings.sample));
    m_metric = settings.metric;
    showName(settings.name);
}

SweepSettings SweepPage::settings() const {
    return {"", m_vary->pairs(), static_cast<std::size_t>(seeds()->value()),
            static_cast<std::size_t>(m_sample->value()), m_metric};
}

void SweepPage::start() {
    const QScopedValueRollback starting(m_isStarting, true);
    studies().startSweep(settings());
    m_metric.clear(); // Later sweeps keep the metric that the user has chosen.
}

std::string SweepPage::statusText() const {
    const study::Sweep* sweep = studies().sweep().result.get();
    if (!sweep)
        return studies().isRunning(Studies::Kind::Sweep)
                   ? "Starting"
                   : "Runs the scene on every combination of these values and seeds. Then click a run to open it.";
    const auto errors = std::ranges::count(sweep->rows, study::Row::Status::Error, &study::Row::status);
    const std::string failing = (sweep->failures() == 0 ? "none" : std::to_string(sweep->failures())) + " failing" +
                                (errors > 0 ? " (" + counted(errors, "error") + ")" : "");
    if (studies().isRunning(Studies::Kind::Sweep))
        return sweep->progressText() + "; " + failing;
    if (!sweep->isComplete())
        return "Stopped after " + std::to_string(sweep->rows.size()) + " of " + counted(sweep->planned, "run") + ", " +
               failing + ". Sweep again to resume.";
    return counted(sweep->planned, "run") + " in " + fixedText(sweep->seconds, 1) + " s, " + failing +
           (sweep->resumed > 0 ? "; " + std::to_string(sweep->resumed) + " were done before." : ".");
}

void SweepPage::refresh() {
    Texts names;
    if (const Setup* setup = workbench().setup()) {
        std::ranges::transform(setup->scene.sweeps, std::back_inserter(names), &SweepSettings::name);
        m_vary->offer(variableKeysOf(*setup, false));
    }
    listNames(names);
    const auto& [origin, sweep] = studies().sweep();
    showStatus(statusText(), sweep ? sweep->rows.size() : 0, sweep ? sweep->planned : 0, origin);
    m_results->setVisible(sweep != nullptr);
}

} // namespace shakedown
