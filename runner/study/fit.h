#pragma once

#include "runner/study/goals.h"

namespace shakedown::study {

/// One set of values, run on every seed.
struct Try : Case {
    std::vector<Spread> goals;   ///< In the fit's order.
    std::vector<Metric> metrics; ///< Means.
    Texts faults;                ///< That fail on any seed.
    std::string detail;          ///< Of the first of those.
    double miss = unbounded;     ///< The root of the summed squares of the goals' misses, each over its scale.
    double worst = unbounded;    ///< The largest miss, in tolerances; 1 or less meets every goal.
    double slack = unbounded;    ///< The same, in what is worth searching on for: 1 or less is as near as it need come.

    [[nodiscard]] bool meets() const { return worst <= 1 && faults.empty(); }
};

/// What a fit has come to, so far or in the end.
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
    std::vector<Step> history; ///< One for each try.
    Try start;
    Try best;                     ///< The nearest with every check passing, or else the nearest.
    std::optional<Try> forbidden; ///< One that meets the goals and breaks a check, if none meets both.
    std::optional<Try> fresh;     ///< The best, on seeds that the search never ran.
    std::size_t freshSeeds = 0;
    std::string doubt; ///< Why the fresh seeds, or a sweep that a check holds across, do not bear it out.
    bool isFinished = false;
    std::vector<Diagnostic> notices; ///< What was guessed in reading the log.

    [[nodiscard]] bool met() const { return isFinished && best.meets() && doubt.empty(); }
    /// `Try 12: lip_period is 1.22 s`.
    [[nodiscard]] std::string progressText() const;
    /// For each tunable and then each goal: its name, what it was, what it is, and its bounds or target.
    [[nodiscard]] std::vector<Texts> table() const;
    /// A few sentences: met or not, why, and what the fresh seeds said.
    [[nodiscard]] Texts verdict() const;
};

/// If it is stopped, it holds the best so far. `onProgress` is called a few times a second.
Fit runFit(const Setup& setup, const FitSettings& settings, const Options& options,
           const std::function<void(const Fit&)>& onProgress = {});

/// Refuses an unknown name.
const FitSettings& fitNamed(const Setup& setup, const std::string& name, const SourceLocation& place);

} // namespace shakedown::study
