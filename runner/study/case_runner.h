#pragma once

#include "core/platform/heap.h"
#include "runner/evaluate/outcome.h"
#include "runner/study/factor.h"
#include "runner/study/row.h"

#include "runner/batch/batch_runner.h"
#include "runner/study/goals.h"
#include <mutex>

namespace shakedown::study {

/// Options that every study takes.
struct Options {
    int jobs = 1;
    std::stop_token stop;
    Texts onlyChecks; ///< The checks that count. Empty means all.
    Texts skippedChecks;
};

constexpr auto casesTask = "cases";

std::shared_ptr<const Names> keysOf(const std::vector<Factor>& factors);
/// `base` with the case's preset, then its values and seed. Refuses a combination that the source does not allow.
Setup setupOf(Setup base, const Case& chosen);

/// Lays cases over one setup, runs each, and keeps a row of it. An error in a run is recorded in that run's row.
class CaseRunner {
public:
    /// Reads the runs that the scene compares with. Refuses an unknown check. Each row gains the metrics of `matches`.
    CaseRunner(Setup setup, Options options, Matches matches = {});

    /// The worker's side of a runner that uses processes.
    static std::function<std::string(std::string_view)> serve(Setup setup, const nlohmann::json& task);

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
    [[nodiscard]] Row rowOf(const Case& chosen) const;
    void fill(Row& row, const Outcome& outcome) const;
    [[nodiscard]] std::unique_ptr<Workers> workers() const;

    platform::KeptHeap m_heap; ///< Keeps freed memory for the next run, as each run frees all that it took.
    Setup m_setup;
    Options m_options;
    Matches m_matches;
    BatchRunner m_batches;
    std::vector<OtherRun> m_others;
    std::shared_ptr<const Names> m_lastMetrics;
};

} // namespace shakedown::study
