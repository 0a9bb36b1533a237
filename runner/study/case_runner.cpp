#include "runner/study/case_runner.h"

#include "core/base/limits.h"
#include "core/base/spelling.h"
#include "runner/batch/setup_recipe.h"
#include "runner/evaluate/pipeline.h"
#include "runner/evaluate/verdict.h"
#include "runner/setup/overlays.h"

namespace shakedown::study {

// What a worker is sent.
void fieldsOf(Goal& it, auto field) {
    field("name", it.name);
    field("metric", it.metric);
    field("is_match", it.isMatch);
    field("place", it.location);
}
void fieldsOf(Matches& it, auto field) {
    field("goals", it.goals);
    field("uses_last", it.usesLastRun);
}
void fieldsOf(Options& it, auto field) {
    field("only", it.onlyChecks);
    field("skipped", it.skippedChecks);
}
void fieldsOf(Names& it, auto field) {
    field("names", it.names);
    field("units", it.units);
}
void fieldsOf(Case& it, auto field) {
    field("keys", it.keys);
    field("values", it.values);
    field("seed", it.seed);
}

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

/// `name` is a tunable's key, the game's name for a tunable, or one item of a list, as in `launch.speeds.2`.
void assignFactor(Setup& setup, const std::string& name, Value value) {
    std::string key = setup.declared.keys.contains(name) ? setup.declared.keys.at(name) : name;
    if (!setup.tuning.find(key)) {
        const std::size_t dot = key.rfind('.');
        const auto index = static_cast<std::size_t>(*parseNumber(key.substr(dot + 1)));
        key.resize(dot);
        Numbers items = std::get<Numbers>(setup.tuning.at(key).value);
        if (index >= items.size()) // A preset may have made the list shorter.
            throw InputError({setup.opening.file}, inQuotes(key) + " has no item " + std::to_string(index));
        items[index] = std::get<double>(value);
        value = std::move(items);
    }
    setup.tuning.assign({key, std::move(value), "", {}, {setup.opening.file}}, Setting::Layer::CommandLine);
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
    for (std::size_t i = 0; i < chosen.values.size(); ++i)
        if (i != preset)
            assignFactor(base, chosen.keys->names[i], chosen.values[i]);
    base.scene.seed = chosen.seed;
    base.simulation()->validate(base.request());
    return base;
}

CaseRunner::CaseRunner(Setup setup, Options options, Matches matches)
    : m_setup(std::move(setup)), m_options(std::move(options)), m_matches(std::move(matches)),
      m_batches(m_options.jobs, m_options.stop, workers()) {
    requireStudiable(m_setup);
    requireChecks(m_setup, m_options.onlyChecks, "--check");
    requireChecks(m_setup, m_options.skippedChecks, "--skip-check");
    m_others = Pipeline().othersOf(m_setup, {m_options.stop});
    for (const OtherRun& other : m_others)
        if (other.problem)
            throw InputError(*other.problem);
}

std::vector<Diagnostic> CaseRunner::notices() const {
    std::vector<Diagnostic> all;
    for (const OtherRun& other : m_others)
        std::ranges::copy(other.simulated->notices, std::back_inserter(all));
    return all;
}

void CaseRunner::fill(Row& row, const Outcome& outcome) const {
    std::vector<Metric> metrics = outcome.run.metrics;
    m_matches.measure(outcome, metrics);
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

Row CaseRunner::rowOf(const Case& chosen) const {
    Row row{chosen};
    bool isBroken = false; // True if a formula fails on every run. Not for a game, whose channels vary with constants.
    const auto problem = attempt([&] {
        const auto setup = std::make_shared<const Setup>(setupOf(m_setup, chosen));
        const Outcome outcome = evaluate(setup, simulate(*setup, false, {m_options.stop}), m_others);
        isBroken = !outcome.problems.empty() && !setup->traits().isUserCode && !blewUp(outcome);
        if (!blewUp(outcome))
            requireValid(outcome);
        fill(row, outcome);
    });
    if (problem && isBroken && !stopped())
        throw InputError(*problem);
    return problem ? errorRow(chosen, problem->text()) : std::move(row);
}

std::unique_ptr<Workers> CaseRunner::workers() const {
    constexpr double timeout = 600; // Seconds.
    if (!m_setup.traits().needsProcesses || m_options.jobs == 1)
        return nullptr;
    const nlohmann::json task{
        {"kind", casesTask}, {"options", fields::toJson(m_options)}, {"matches", fields::toJson(m_matches)}};
    return std::make_unique<Workers>(m_setup, task, timeout);
}

std::function<std::string(std::string_view)> CaseRunner::serve(Setup setup, const nlohmann::json& task) {
    const auto runner = std::make_shared<CaseRunner>(std::move(setup), fields::fromJson<Options>(task.at("options")),
                                                     fields::fromJson<Matches>(task.at("matches")));
    return [runner](std::string_view order) {
        return lineOf(runner->rowOf(fields::fromJson<Case>(fromCbor(order))), true);
    };
}

void CaseRunner::run(std::size_t count, const std::function<Case(std::size_t)>& caseAt,
                     const std::function<void(std::size_t, Row)>& onRow) {
    const auto keep = [&](std::size_t index, Row row) {
        if (!m_lastMetrics || *m_lastMetrics != *row.metricNames)
            m_lastMetrics = row.metricNames;
        row.metricNames = m_lastMetrics;
        onRow(index, std::move(row));
    };
    const auto rowIn = [&](std::size_t index, const Workers::Answer& answer) {
        const Case chosen = caseAt(index);
        return answer.loss ? errorRow(chosen, "its worker " + *answer.loss)
                           : RowParser(chosen.keys).parse(answer.bytes);
    };
    m_batches.run<Row>({.count = count,
                        .run = [&](std::size_t index) { return rowOf(caseAt(index)); },
                        .keep = keep,
                        .orderFor = [&](std::size_t index) { return toCbor(fields::toJson(caseAt(index))); },
                        .resultOf = rowIn});
}

std::vector<std::vector<Row>> CaseRunner::run(const std::vector<Case>& cases, std::size_t seeds) {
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

} // namespace shakedown::study
