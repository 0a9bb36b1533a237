#include "runner/batch/seeds.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "runner/evaluate/pipeline.h"

#include "runner/batch/batch_runner.h"
#include <cmath>
#include <map>

namespace shakedown {
namespace {

/// All that is kept of one seed's run.
struct SeedRow {
    std::map<std::string, double> metrics; ///< A game may give different metrics on different seeds.
    Texts failedChecks;
    std::string hash;
    Texts probeFindings;

    [[nodiscard]] double metric(const std::string& name) const {
        return metrics.contains(name) ? metrics.at(name) : missing;
    }
};

Outcome runSeed(Setup setup, std::size_t number) {
    setup.scene.seed += number;
    return number == 0 ? runInFull(std::move(setup))
                       : runOnce(std::move(setup)); // One seed shows the display rate's effect.
}

SeedRow seedRowOf(const Outcome& outcome) {
    SeedRow row{.hash = hashOf(*outcome.simulated)};
    for (const Metric& metric : outcome.run.metrics)
        row.metrics[metric.name] = metric.value;
    for (const Finding& finding : outcome.run.findings)
        if (finding.kind == "probe")
            row.probeFindings.push_back(finding.message);
    for (const CheckResult& check : outcome.checks)
        if (!check.passed)
            row.failedChecks.push_back(check.name);
    return row;
}

/// Sets `metric` to its mean over the seeds, and returns its spread. The mean is missing if any seed lacks the metric.
MetricSpread averageMetric(const std::vector<SeedRow>& rows, Metric& metric) {
    const auto count = static_cast<double>(rows.size());
    const double first = rows.front().metric(metric.name); // Summing differences keeps a constant metric exact.
    Extent<double> extent;
    double sum = 0;
    for (const SeedRow& row : rows) {
        sum += row.metric(metric.name) - first;
        extent.add(row.metric(metric.name));
    }
    metric.value = first + sum / count;
    double squares = 0;
    for (const SeedRow& row : rows)
        squares += (row.metric(metric.name) - metric.value) * (row.metric(metric.name) - metric.value);
    if (extent.empty())
        return {metric.name};
    return {metric.name, std::sqrt(squares / (count - 1)), extent.low, extent.high};
}

/// Adds a notice for each probe finding or missing metric that occurs on only some of the seeds.
void noteUnevenSeeds(const std::vector<SeedRow>& rows, const std::string& file, Run& run) {
    std::map<std::string, std::size_t> counts;
    for (const SeedRow& row : rows) {
        for (const std::string& message : row.probeFindings)
            ++counts[message];
        for (Metric& metric : run.metrics)
            if (std::isnan(row.metric(metric.name)))
                ++counts[inQuotes(metric.name) + " is missing"];
    }
    for (const auto& [what, count] : counts)
        if (count < rows.size())
            run.notices.push_back(
                {{file}, what + " on " + std::to_string(count) + " of " + counted(rows.size(), "seed")});
}

void judgeOverSeeds(const std::vector<SeedRow>& rows, std::uint64_t firstSeed, CheckResult& check) {
    std::vector<std::uint64_t> failing;
    for (std::size_t i = 0; i < rows.size(); ++i)
        if (std::ranges::count(rows[i].failedChecks, check.name) > 0)
            failing.push_back(firstSeed + i);
    check.passed = failing.empty();
    check.failedSeeds = failing;
    if (check.passed) {
        check.detail = "holds on all " + counted(rows.size(), "seed");
        return;
    }
    check.detail = "fails on " + std::to_string(failing.size()) + " of " + counted(rows.size(), "seed") +
                   ", first on seed " + std::to_string(failing.front()) +
                   (failing.size() > 1 ? ", and then on " + seedsText(std::span(failing).subspan(1)) : "");
}

} // namespace

std::string seedsText(std::span<const std::uint64_t> seeds) {
    constexpr std::size_t mostListed = 20;
    Texts listed;
    for (const std::uint64_t seed : seeds.first(std::min(seeds.size(), mostListed)))
        listed.push_back(std::to_string(seed));
    return (seeds.size() == 1 ? "seed " : "seeds ") + joined(listed, ", ") +
           (seeds.size() > mostListed ? " and " + std::to_string(seeds.size() - mostListed) + " more" : "");
}

SeedSummary runSeeds(const Setup& setup, std::size_t count, int jobs, const Progress& progress) {
    if (count == 1)
        return {runOnce(setup)};
    if (setup.traits().isStored)
        throw InputError({setup.opening.file}, "a log is one run, so it has no seeds; leave out --seeds");
    std::vector<SeedRow> rows(count);
    std::size_t done = 0;
    BatchRunner(setup.traits().isLive ? 1 : jobs)
        .run<SeedRow>({.count = count,
                       .run = [&](std::size_t number) { return seedRowOf(runSeed(setup, number)); },
                       .keep =
                           [&](std::size_t number, SeedRow row) {
                               rows[number] = std::move(row);
                               if (progress)
                                   progress(++done, count);
                           }});

    const auto failing = std::ranges::find_if(rows, [](const SeedRow& row) { return !row.failedChecks.empty(); });
    SeedSummary summary{runSeed(setup, failing == rows.end() ? 0 : failing - rows.begin()), count};
    Run& run = summary.outcome.run;
    for (Metric& metric : run.metrics)
        summary.spreads.push_back(averageMetric(rows, metric));
    noteUnevenSeeds(rows, setup.opening.file, run);
    // A check that comes from a finding exists only on the seeds that fail it, so the outcome may lack it.
    for (const SeedRow& row : rows)
        for (const std::string& name : row.failedChecks)
            if (std::ranges::count(summary.outcome.checks, name, &CheckResult::name) == 0)
                summary.outcome.checks.push_back({name});
    for (CheckResult& check : summary.outcome.checks)
        judgeOverSeeds(rows, setup.scene.seed, check);
    Hash hash;
    for (const SeedRow& row : rows)
        hash.add(row.hash);
    run.hash = hash.text();
    return summary;
}

} // namespace shakedown
