#pragma once

#include "runner/study/case_runner.h"
#include "runner/study/goals.h"

namespace shakedown::study {

/// One set of values, run on every seed.
struct Try : Case {
    std::vector<Spread> goals;   ///< Each goal's metric over the seeds, in the order of `Fit::goals`.
    std::vector<Metric> metrics; ///< Each metric's mean over the seeds.
    Texts faults;                ///< The checks that fail on any seed, or `error`.
    std::string detail;          ///< Detail of the first fault.
    double miss = unbounded;     ///< Root sum of squares of the goals' misses, each divided by its scale.
    double worst = unbounded;    ///< The largest miss, in tolerances; 1 or less meets every goal.
    double slack = unbounded;    ///< The largest miss, in units of the useful precision; 1 or less ends the search.

    [[nodiscard]] bool meets() const { return worst <= 1 && faults.empty(); }
};

/// The state of a fit, in progress or finished.
struct Fit {
    struct Step {
        double miss = 0;
        bool passed = false;
    };

    static constexpr std::size_t triesToRound = 3;

    std::vector<Factor> factors;
    std::vector<Goal> goals;
    std::size_t seeds = 1;
    std::size_t mostTries = 0;
    std::vector<Step> history; ///< One entry for each try.
    Try start;
    Try best;                     ///< The nearest try that passes every check, or else the nearest try.
    std::optional<Try> forbidden; ///< A try that meets the goals but fails a check, if no try satisfies both.
    std::optional<Try> fresh;     ///< The best values, run on seeds that the search never used.
    std::size_t freshSeeds = 0;
    std::string doubt; ///< Why the fresh seeds, or a check's `across` sweep, do not confirm the fit. Empty if they do.
    bool isFinished = false;
    std::vector<Diagnostic> notices; ///< What was guessed in reading the log.

    [[nodiscard]] bool met() const { return isFinished && best.meets() && doubt.empty(); }
    /// Text such as `Try 12; at the nearest, lip_period is 1.22 s`.
    [[nodiscard]] std::string progressText() const;
    /// A row for each tunable and then each goal: its name, starting value, fitted value, and bounds or target.
    [[nodiscard]] std::vector<Texts> table() const;
    /// A few sentences: whether the goals were met, why, and the result on the fresh seeds.
    [[nodiscard]] Texts verdict() const;
};

/// If stopped, returns the best result so far. `onProgress` is called a few times a second.
Fit runFit(const Setup& setup, const FitSettings& settings, const Options& options,
           const std::function<void(const Fit&)>& onProgress = {});

/// Refuses an unknown name.
const FitSettings& fitNamed(const Setup& setup, const std::string& name, const SourceLocation& location);

} // namespace shakedown::study
