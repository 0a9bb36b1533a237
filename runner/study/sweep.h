#pragma once

#include "runner/batch/part.h"
#include "runner/study/sweep_plan.h"

namespace shakedown::study {

/// The state of a sweep, in progress or finished.
struct Sweep {
    std::string file;
    std::shared_ptr<const Names> keys;
    Texts mainMetrics; ///< The sweep's own metric, then the metrics that the scene defines.
    RowList rows;      ///< Sorted by run number.
    std::size_t planned = 0;
    std::size_t resumed = 0; ///< Number of rows kept from an earlier attempt.
    double seconds = 0;

    [[nodiscard]] bool isComplete() const { return rows.size() == planned; }
    [[nodiscard]] std::size_t failures() const;
    /// The metric names of all rows, in order of first appearance.
    [[nodiscard]] Names metricNames() const;
    /// Text such as `300 of 1000, 12 s left`.
    [[nodiscard]] std::string progressText() const;
};

struct SweepRequest {
    Options options;
    parts::Shard shard;
    std::string part;   ///< The part file for the rows. If empty, they go to the cache until the sweep ends.
    bool fresh = false; ///< Start again instead of resuming.
    bool keeps = true;  ///< If false, no part or cache file is read or written.
    /// Called with the sweep so far, a few times a second.
    std::function<void(std::shared_ptr<const Sweep>)> onProgress;
    /// Called with the finished sweep. If it throws, the runs stay in the cache, for the next attempt.
    std::function<void(const Sweep&)> save;
};

/// If stopped, returns the runs that were done.
std::shared_ptr<const Sweep> runSweep(const Setup& setup, const SweepSettings& settings, const SweepRequest& request);
/// Merges the rows of parts whose heads match.
std::shared_ptr<const Sweep> mergeSweep(const Texts& files, const parts::Head& head);

/// Refuses an unknown name.
const SweepSettings& sweepNamed(const Setup& setup, const std::string& name, const SourceLocation& location);

/// Judges a check over every run of a sweep. A run with an error fails the check.
CheckResult judgeAcross(CheckResult own, const std::string& sweepName, const Sweep& sweep);
/// Runs the sweeps that the scene's checks name in `across`, and judges those checks again.
void holdAcrossSweeps(Outcome& outcome, const SweepRequest& request);

} // namespace shakedown::study
