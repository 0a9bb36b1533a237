#include "runner/study/batch_runner.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/spelling.h"
#include "core/platform/workers.h"
#include "runner/evaluate/pipeline.h"
#include "runner/evaluate/verdict.h"
#include "runner/setup/overlays.h"

#include <numeric>

namespace shakedown::study {
namespace {

Row errorRow(const Case& chosen, const std::string& what) {
    Row row{chosen};
    row.status = Row::Status::Error;
    row.detail = what;
    return row;
}

bool blewUp(const Outcome& outcome) {
    return !outcome.run.refusal && std::ranges::any_of(outcome.checks, [](const CheckResult& check) {
        return check.name == "finite" && !check.passed;
    });
}

void requireChecks(const Setup& setup, const Texts& names, const char* flag) {
    Texts known;
    for (const Definition& definition : setup.scene.definitions)
        if (definition.kind == Definition::Kind::Check)
            known.push_back(definition.name);
    known.insert(known.end(), {"moving", noFailuresCheck, "sealed_file"});
    for (const std::string& name : names)
        if (std::ranges::count(known, name) == 0)
            refuseUnknownName({flag}, "check", name, known, std::identity());
}

} // namespace

std::shared_ptr<const Names> keysOf(const std::vector<Factor>& factors) {
    Names keys;
    for (const Factor& factor : factors) {
        keys.names.push_back(factor.key);
        keys.units.push_back(factor.about.unit);
    }
    return std::make_shared<const Names>(std::move(keys));
}

Setup setupOf(Setup base, const Case& chosen) {
    const auto preset = base.tuning.find(presetKey) ? std::nullopt : chosen.keys->indexOf(presetKey);
    if (preset) {
        const auto& name = std::get<std::string>(chosen.values[*preset]);
        const bool isNamed = std::ranges::count(base.scene.presets, name, &Preset::name) > 0;
        base = withPreset(std::move(base), isNamed ? name : "");
    }
    for (std::size_t i = 0; i < chosen.values.size(); ++i) {
        if (const std::string& key = chosen.keys->names[i]; base.tuning.find(key))
            base.tuning.assign({key, chosen.values[i], "", {}, {base.opening.file}}, Setting::Layer::CommandLine);
        else if (i != preset)
            assignOver(base, key + "=" + valueText(chosen.values[i]));
    }
    base.scene.seed = chosen.seed;
    base.simulation->source->validate(base.request());
    return base;
}

BatchRunner::BatchRunner(Setup setup, Options options) : m_setup(std::move(setup)), m_options(std::move(options)) {
    requireStudiable(m_setup);
    requireChecks(m_setup, m_options.onlyChecks, "--check");
    requireChecks(m_setup, m_options.skippedChecks, "--skip-check");
    m_others = Pipeline().othersOf(m_setup, {m_options.stop});
    for (const OtherRun& other : m_others)
        if (other.problem)
            throw InputError(*other.problem);
}

std::vector<Diagnostic> BatchRunner::notices() const {
    std::vector<Diagnostic> all;
    for (const OtherRun& other : m_others)
        std::ranges::copy(other.simulated->notices, std::back_inserter(all));
    return all;
}

void BatchRunner::fill(Row& row, const Outcome& outcome) const {
    std::vector<Metric> metrics = outcome.run.metrics;
    if (measure)
        measure(outcome, metrics);
    if (metrics.size() > limits::sweepMetrics)
        throw InputError({m_setup.opening.file}, "this run has " + counted(metrics.size(), "metric") +
                                                     ", and a sweep keeps at most " +
                                                     std::to_string(limits::sweepMetrics));
    Names names;
    row.metrics.reserve(metrics.size());
    for (Metric& metric : metrics) {
        names.names.push_back(std::move(metric.name));
        names.units.push_back(std::move(metric.unit));
        row.metrics.push_back(finiteOrMissing(metric.value) + 0.0);
    }
    row.metricNames = std::make_shared<const Names>(std::move(names));
    row.hash = hashOf(*outcome.simulated);
    if (blewUp(outcome)) { // The metrics cover only part of a run, and could be mistaken for a whole run's.
        row.status = Row::Status::NotFinite;
        std::ranges::fill(row.metrics, missing);
    }

    std::vector<CheckResult> checks = outcome.checks;
    checks.push_back(checkForFailures(outcome.run.findings)); // A skipped check must not hide a failing finding.
    for (const CheckResult& check : checks) {
        if (&check == &checks.back() && !row.failed.empty())
            break;
        const bool counts =
            (m_options.onlyChecks.empty() || std::ranges::count(m_options.onlyChecks, check.name) > 0) &&
            std::ranges::count(m_options.skippedChecks, check.name) == 0;
        if (check.passed || !(counts || check.name == "finite") || std::ranges::count(row.failed, check.name) > 0)
            continue;
        row.detail = row.failed.empty() ? check.detail : row.detail;
        row.failed.push_back(check.name);
    }
}

std::optional<Row> BatchRunner::rowOf(const Case& chosen) const {
    if (stopped())
        return std::nullopt;
    Row row{chosen};
    bool isBroken = false; // True if a formula fails on every run. Not for a game, whose channels vary with constants.
    const auto problem = attempt([&] {
        const auto setup = std::make_shared<const Setup>(setupOf(m_setup, chosen));
        const Outcome outcome = evaluate(setup, simulate(*setup, false, {m_options.stop}), m_others);
        isBroken = !outcome.problems.empty() && !setup->isGame() && !blewUp(outcome);
        if (!blewUp(outcome))
            requireSound(outcome);
        fill(row, outcome);
    });
    if (stopped())
        return std::nullopt;
    if (problem && isBroken)
        throw InputError(*problem);
    return problem ? errorRow(chosen, problem->text()) : std::move(row);
}

void BatchRunner::runInProcesses(std::size_t count, const std::function<Case(std::size_t)>& caseAt,
                                 const std::function<void(std::size_t, Row)>& keep) const {
    constexpr double patience = 600; // Seconds.
    const auto work = [&](int index) {
        std::string answer;
        const auto broken = attempt([&] { answer = lineOf(rowOf(caseAt(index)).value_or(Row()), true); });
        return broken ? "!" + std::to_string(broken->place.line) + " " + broken->message : answer;
    };
    const auto onAnswer = [&](int index, std::string_view answer) {
        if (const std::size_t gap = answer.find(' '); answer.starts_with('!'))
            throw InputError({m_setup.scene.file, static_cast<int>(parseNumber(answer.substr(1, gap - 1)).value_or(0))},
                             std::string(answer.substr(gap + 1)));
        if (!stopped())
            keep(index, RowParser(caseAt(index).keys).parse(answer));
    };
    const auto onLoss = [&](int index, const std::string& what) {
        if (!stopped())
            keep(index, errorRow(caseAt(index), "its worker " + what));
    };
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    WorkerBatch{work, onAnswer, onLoss, m_options.jobs, patience}.run(indices, m_options.stop);
}

void BatchRunner::run(std::size_t count, const std::function<Case(std::size_t)>& caseAt,
                      const std::function<void(std::size_t, Row)>& onRow) {
    std::mutex turn;
    const auto keep = [&](std::size_t index, Row row) {
        const std::scoped_lock lock(turn);
        if (!m_lastMetrics || *m_lastMetrics != *row.metricNames)
            m_lastMetrics = row.metricNames;
        row.metricNames = m_lastMetrics;
        onRow(index, std::move(row));
    };
    // Only one thread at a time can use Bullet, so the cars on a map run in separate processes.
    if (m_setup.hasMap() && !m_setup.isGame() && m_options.jobs > 1 && count > 1)
        return runInProcesses(count, caseAt, keep);
    forEachCase(count, m_options.jobs, [&](std::size_t index) {
        if (auto row = stopped() ? std::nullopt : rowOf(caseAt(index)))
            keep(index, std::move(*row));
    });
}

std::vector<std::vector<Row>> BatchRunner::run(const std::vector<Case>& cases, std::size_t seeds) {
    std::vector rows(cases.size(), std::vector<Row>(seeds));
    const auto caseAt = [&](std::size_t index) {
        Case chosen = cases[index / seeds];
        chosen.seed += index % seeds;
        return chosen;
    };
    run(cases.size() * seeds, caseAt,
        [&](std::size_t index, Row row) { rows[index / seeds][index % seeds] = std::move(row); });
    if (stopped())
        rows.clear();
    return rows;
}

Spread spreadOf(const std::vector<Row>& rows, const std::string& metric) {
    Spread spread;
    for (const Row& row : rows)
        spread.add(row.metric(metric));
    return spread;
}

void requireMetric(const std::vector<Row>& rows, const std::string& metric, const SourceLocation& place) {
    const auto ran = std::ranges::find_if(rows, [](const Row& row) { return row.status != Row::Status::Error; });
    if (ran == rows.end())
        throw InputError(place, "the run with " + rows.front().text() + " failed: " + rows.front().detail);
    if (std::ranges::none_of(rows, [&](const Row& row) { return row.metricNames->indexOf(metric).has_value(); }))
        refuseUnknownName(place, "metric", metric, ran->metricNames->names, std::identity());
}

} // namespace shakedown::study
