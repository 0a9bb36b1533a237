#pragma once

#include "core/platform/heap.h"
#include "runner/evaluate/outcome.h"
#include "runner/study/factor.h"
#include "runner/study/row.h"

#include <mutex>

namespace shakedown::study {

/// Options that every study takes.
struct Options {
    int jobs = 1;
    std::stop_token stop;
    Texts onlyChecks; ///< The checks that count. Empty means all.
    Texts skippedChecks;
};

std::shared_ptr<const Names> keysOf(const std::vector<Factor>& factors);
/// `base` with the case's preset, then its values and seed. Refuses a combination that the source does not allow.
Setup setupOf(Setup base, const Case& chosen);

/// Runs one setup many times, on every core. An error in a run is recorded in that run's row.
class BatchRunner {
public:
    /// Reads the runs that the scene compares with. Refuses an unknown check.
    BatchRunner(Setup setup, Options options);

    /// Optional callback that adds metrics to a run. It is called from any thread.
    std::function<void(const Outcome&, std::vector<Metric>&)> measure;

    [[nodiscard]] const Setup& setup() const { return m_setup; }
    [[nodiscard]] const Options& options() const { return m_options; }
    /// What was guessed in reading the compared runs.
    [[nodiscard]] std::vector<Diagnostic> notices() const;
    [[nodiscard]] bool stopped() const { return m_options.stop.stop_requested(); }

    /// `onRow` is called by one thread at a time, as runs end. Throws for a formula that no run could evaluate.
    void run(std::size_t count, const std::function<Case(std::size_t)>& caseAt,
             const std::function<void(std::size_t, Row)>& onRow);
    /// For each case, its rows on `seeds` consecutive seeds, starting at the case's seed. Empty if stopped.
    std::vector<std::vector<Row>> run(const std::vector<Case>& cases, std::size_t seeds);

private:
    /// Runs one case. None if the study was stopped.
    [[nodiscard]] std::optional<Row> rowOf(const Case& chosen) const;
    void fill(Row& row, const Outcome& outcome) const;
    void runInProcesses(std::size_t count, const std::function<Case(std::size_t)>& caseAt,
                        const std::function<void(std::size_t, Row)>& keep) const;

    platform::KeptHeap m_heap; ///< Keeps freed memory for the next run, as each run frees all that it took.
    Setup m_setup;
    Options m_options;
    std::vector<OtherRun> m_others;
    std::shared_ptr<const Names> m_lastMetrics;
};

Spread spreadOf(const std::vector<Row>& rows, const std::string& metric);
/// Refuses a name that is not among the rows' metrics. If no row ran, throws the first row's error.
void requireMetric(const std::vector<Row>& rows, const std::string& metric, const SourceLocation& place);

} // namespace shakedown::study
