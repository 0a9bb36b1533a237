#pragma once

#include "runner/evaluate/outcome.h"
#include "runner/study/row.h"

namespace shakedown::study {

/// One aim of a fit: a target value for a metric, or a match, which minimises a channel's RMS distance from a log.
struct Goal {
    std::string name;   ///< The name as the user wrote it.
    std::string metric; ///< The metric that holds the goal's value in a `Row`.
    std::string unit;
    double target = 0;
    double tolerance = missing; ///< The largest miss that meets the goal. Missing until `calibrate` if not given.
    double scale = missing;     ///< A miss of this much counts as 1 in the search.
    bool isMatch = false;
    SourceLocation location;
    double noise = 0; ///< For a match: the standard deviation of the log's noise.

    [[nodiscard]] bool isMetBy(double value) const { return std::abs(value - target) <= tolerance; }
};

/// Refuses a fit that has no goals.
std::vector<Goal> goalsOf(const FitSettings& settings);
/// The setup with the fit's log as its last compared run, if it names one. Refuses a match that has no log.
Setup withLogOf(Setup setup, const FitSettings& settings);
/// The goals of a fit, for measuring those that match a channel to a log.
struct Matches {
    std::vector<Goal> goals;
    bool usesLastRun = false; ///< The log is the last compared run, and not the first.

    /// Adds each match's metrics.
    void measure(const Outcome& outcome, std::vector<Metric>& metrics) const;
};

/// Gives each goal its unit, scale and tolerance, from the first runs. Refuses an unknown metric.
void calibrate(std::vector<Goal>& goals, const std::vector<Row>& first);

} // namespace shakedown::study
