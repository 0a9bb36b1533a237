#pragma once

#include "runner/batch/part.h"
#include "runner/study/sweep_plan.h"

namespace shakedown::study {

/// What a sweep has come to, so far or in the end.
struct Sweep {
    std::string file;
    std::shared_ptr<const Names> keys;
    Texts chiefMetrics; ///< Those that the scene defines.
    RowList rows;       ///< By number.
    std::size_t planned = 0;
    std::size_t resumed = 0; ///< Rows that an earlier try had left.
    double seconds = 0;

    [[nodiscard]] bool isComplete() const { return rows.size() == planned; }
    [[nodiscard]] std::size_t failures() const;
    /// Of all rows, in the order that they first come.
    [[nodiscard]] Names metricNames() const;
    /// `300 of 1000, 12 s left`.
    [[nodiscard]] std::string progressText() const;
};

struct SweepRequest {
    Options options;
    parts::Shard shard;
    std::string part;   ///< Where its rows are kept. With none they go to the cache, until it ends.
    bool fresh = false; ///< It does not resume.
    bool keeps = true;  ///< If not, it touches no file.
    /// Is given the sweep so far, a few times a second.
    std::function<void(std::shared_ptr<const Sweep>)> onProgress;
    /// Is given the whole sweep. If it throws, the runs stay in the cache, so that the next try need not repeat them.
    std::function<void(const Sweep&)> save;
};

/// If it is stopped, it holds the runs that were done.
std::shared_ptr<const Sweep> runSweep(const Setup& setup, const SweepSettings& settings, const SweepRequest& request);
/// Of parts whose heads match.
std::shared_ptr<const Sweep> mergeSweep(const Texts& files, const parts::Head& head);

/// Refuses an unknown name.
const SweepSettings& sweepNamed(const Setup& setup, const std::string& name, const SourceLocation& place);

/// What a check comes to over every run of a sweep. A run with an error fails it.
CheckResult judgeAcross(CheckResult own, const std::string& sweepName, const Sweep& sweep);
/// Runs the sweeps that the scene's checks hold across, and judges those checks again.
void holdAcrossSweeps(Outcome& outcome, const SweepRequest& request);

} // namespace shakedown::study
