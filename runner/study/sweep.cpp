#include "runner/study/sweep.h"

#include "core/base/hash.h"
#include "core/base/spelling.h"
#include "runner/batch/progress.h"
#include "runner/protocol/message.h"
#include "runner/setup/run_key.h"

#include <numeric>

namespace shakedown::study {
namespace {

constexpr auto sweepKind = "sweep";

Texts mainMetricsOf(const Setup& setup, const SweepSettings& settings) {
    Texts names = settings.metric.empty() ? Texts() : Texts{settings.metric};
    for (const Definition& definition : setup.scene.definitions)
        if (definition.kind == Definition::Kind::Metric && definition.name != settings.metric)
            names.push_back(definition.name);
    return names;
}

parts::Head headOf(const Setup& setup, const SweepPlan& plan, const Sweep& sweep, const SweepRequest& request) {
    parts::Head head{
        sweepKind,   request.shard,
        plan.size(), fingerprintOf(setup),
        sweep.file,  {{"keys", sweep.keys->names}, {"units", sweep.keys->units}, {"metrics", sweep.mainMetrics}}};
    Hash checks;
    checks.add(valueText(request.options.onlyChecks) + valueText(request.options.skippedChecks));
    head.fingerprint.insert({{"values or seeds", plan.digest()}, {"choice of checks", checks.text()}});
    return head;
}

/// Puts each row at its position in `byPosition`.
parts::RowReader readerInto(RowList& byPosition, std::shared_ptr<const Names> keys) {
    return [&byPosition, parser = RowParser(std::move(keys))](std::string_view line) mutable {
        auto row = std::make_shared<const Row>(parser.parse(line));
        const std::size_t position = row->number - 1;
        if (position < byPosition.size())
            byPosition[position] = std::move(row);
        return position;
    };
}

/// The positions still to run, in a scattered order, so that an unfinished sweep covers the whole range.
std::vector<std::size_t> positionsLeft(const RowList& byPosition, const parts::Shard& shard) {
    auto stride = static_cast<std::size_t>(0.618 * static_cast<double>(byPosition.size()));
    while (std::gcd(stride, byPosition.size()) != 1)
        ++stride;
    std::vector<std::size_t> left;
    for (std::size_t i = 0; i < byPosition.size(); ++i)
        if (const std::size_t position = i * stride % byPosition.size(); shard.holds(position) && !byPosition[position])
            left.push_back(position);
    return left;
}

/// Whether a few kept runs still give the same hash. A game may use packages and files that no fingerprint covers.
bool stillHold(const RowList& byPosition, const SweepPlan& plan, CaseRunner& runner) {
    constexpr std::size_t mostTried = 3;
    RowList kept;
    std::ranges::remove_copy(byPosition, std::back_inserter(kept), nullptr);
    const std::size_t count = std::min(mostTried, kept.size());
    const auto triedAt = [&](std::size_t index) { return kept[index * kept.size() / count]; };
    bool same = true;
    runner.run(
        count, [&](std::size_t index) { return plan.caseAt(triedAt(index)->number - 1); },
        [&](std::size_t index, const Row& row) { same &= row.hash == triedAt(index)->hash; });
    return same;
}

/// Stores a sweep's rows. A failure to write a part that the user named is an error; a failure of the cache is ignored.
class Keeper {
public:
    Keeper(const SweepRequest& request, const parts::Head& head, RowList& byPosition, const Sweep& sweep)
        : m_cached(request.part.empty() ? parts::cachedJournalFor(head) : "") {
        const auto open = [&](bool fresh) {
            std::ranges::fill(byPosition, nullptr);
            if (fresh && !m_cached.empty())
                drop();
            m_journal.emplace(m_cached.empty() ? request.part : m_cached, head, fresh,
                              readerInto(byPosition, sweep.keys));
        };
        if (m_cached.empty())
            open(request.fresh);
        else if (attempt([&] { open(request.fresh); }))
            std::ignore = attempt([&] { open(true); });
    }

    void add(const Row& row) {
        const auto problem = m_journal ? attempt([&] { m_journal->add(lineOf(row, true)); }) : std::nullopt;
        if (problem && m_cached.empty())
            throw InputError(*problem);
        if (problem)
            drop();
    }

    void finish(const RowList& rows) {
        if (m_cached.empty())
            m_journal->finish(rows.size(), [&](std::size_t i) { return lineOf(*rows[i], true); });
        else if (m_journal)
            drop();
    }

private:
    void drop() {
        std::error_code ignored;
        std::filesystem::remove(m_cached, ignored);
        m_journal.reset();
    }

    std::string m_cached;
    std::optional<parts::Journal> m_journal;
};

} // namespace

std::size_t Sweep::failures() const {
    return std::ranges::count_if(rows, [](const auto& row) { return !row->passed(); });
}

Names Sweep::metricNames() const {
    Names all;
    const Names* last = nullptr;
    for (const auto& row : rows) {
        if (row->metrics.empty() || std::exchange(last, row->metricNames.get()) == row->metricNames.get())
            continue;
        for (std::size_t i = 0; i < last->names.size(); ++i)
            if (!all.indexOf(last->names[i])) {
                all.names.push_back(last->names[i]);
                all.units.push_back(last->units[i]);
            }
    }
    return all;
}

std::string Sweep::progressText() const {
    return shakedown::progressText(rows.size(), planned, seconds, resumed);
}

std::shared_ptr<const Sweep> runSweep(const Setup& setup, const SweepSettings& settings, const SweepRequest& request) {
    const SweepPlan plan(setup, settings);
    CaseRunner runner(setup, request.options);
    Sweep blank{setup.opening.file, plan.keys(), mainMetricsOf(setup, settings), {}, request.shard.sizeIn(plan.size())};
    RowList byPosition(plan.size());
    std::optional<Keeper> keeper;
    if (request.keeps)
        keeper.emplace(request, headOf(setup, plan, blank, request), byPosition, blank);
    if (setup.traits().isUserCode && !stillHold(byPosition, plan, runner)) {
        if (!request.part.empty())
            throw InputError({request.part},
                             "the game no longer gives the runs that this part contains; replace it with --fresh");
        SweepRequest afresh = request;
        afresh.fresh = true;
        keeper.emplace(afresh, headOf(setup, plan, blank, request), byPosition, blank);
    }
    const std::vector<std::size_t> left = positionsLeft(byPosition, request.shard);
    blank.resumed = blank.planned - left.size();

    Pacer pacer;
    const auto soFar = [&] {
        Sweep sweep = blank;
        std::ranges::remove_copy(byPosition, std::back_inserter(sweep.rows), nullptr);
        sweep.seconds = pacer.seconds();
        return std::make_shared<const Sweep>(std::move(sweep));
    };
    const auto keep = [&](std::size_t index, Row row) {
        row.number = left[index] + 1;
        if (keeper)
            keeper->add(row);
        byPosition[left[index]] = std::make_shared<const Row>(std::move(row));
        if (request.onProgress)
            pacer.whenDue([&] { request.onProgress(soFar()); });
    };
    runner.run(
        left.size(), [&](std::size_t index) { return plan.caseAt(left[index]); }, keep);

    std::shared_ptr<const Sweep> sweep = soFar();
    if (request.save && sweep->isComplete())
        request.save(*sweep);
    if (keeper && sweep->isComplete())
        keeper->finish(sweep->rows);
    return sweep;
}

std::shared_ptr<const Sweep> mergeSweep(const Texts& files, const parts::Head& head) {
    Names keys{head.list("keys"), head.list("units")};
    keys.units.resize(keys.names.size());
    Sweep sweep{head.file, std::make_shared<const Names>(std::move(keys)), head.list("metrics"), RowList(head.total),
                head.total};
    parts::readAll(files, readerInto(sweep.rows, sweep.keys));
    return std::make_shared<const Sweep>(std::move(sweep));
}

const SweepSettings& sweepNamed(const Setup& setup, const std::string& name, const SourceLocation& location) {
    const auto found = std::ranges::find(setup.scene.sweeps, name, &SweepSettings::name);
    if (found == setup.scene.sweeps.end())
        refuseUnknownName(location, "sweep", name, setup.scene.sweeps, &SweepSettings::name);
    return *found;
}

CheckResult judgeAcross(CheckResult own, const std::string& sweepName, const Sweep& sweep) {
    const auto fails = [&](const auto& row) {
        return row->status != Row::Status::Ran || std::ranges::count(row->failed, own.name) > 0;
    };
    const std::string runs = counted(sweep.rows.size(), "run") + " of " + sweepName;
    const auto first = std::ranges::find_if(sweep.rows, fails);
    if (first == sweep.rows.end()) {
        own.detail = (own.passed ? "holds on all " : own.detail + ", though it holds on all ") + runs;
        return own;
    }
    own.passed = false;
    own.detail = "fails on " + std::to_string(std::ranges::count_if(sweep.rows, fails)) + " of " + runs +
                 ", first with " + (*first)->text();
    if ((*first)->status != Row::Status::Ran || (*first)->failed.front() == own.name)
        own.detail += ": " + (*first)->detail;
    return own;
}

void holdAcrossSweeps(Outcome& outcome, const SweepRequest& request) {
    const Setup& setup = *outcome.setup;
    std::map<std::string, std::shared_ptr<const Sweep>> sweeps;
    for (const Definition& definition : setup.scene.definitions) {
        const auto check = std::ranges::find(outcome.checks, definition.name, &CheckResult::name);
        if (definition.across.empty() || !setup.simulation() || check == outcome.checks.end())
            continue;
        auto& sweep = sweeps[definition.across];
        sweep = sweep ? sweep : runSweep(setup, sweepNamed(setup, definition.across, definition.location), request);
        const bool hadPassed = check->passed;
        if (*check = judgeAcross(*check, definition.across, *sweep); !hadPassed || check->passed)
            continue;
        Finding finding{"check", Severity::Failure, check->name + " " + check->detail,
                        definition.why.empty() ? "The scene requires " + definition.formula + "." : definition.why,
                        definition.remedy};
        finding.check = check->name;
        outcome.run.findings.insert(outcome.run.findings.begin(), std::move(finding));
    }
}

} // namespace shakedown::study
