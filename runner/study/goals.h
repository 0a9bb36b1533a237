#pragma once

#include "runner/study/batch_runner.h"

namespace shakedown::study {

/// Something that a fit is after: a metric at a value, or a channel's RMS distance from a log at 0.
struct Goal {
    std::string name;   ///< As the user wrote it.
    std::string metric; ///< That holds it in a row.
    std::string unit;
    double target = 0;
    double tolerance = missing; ///< It is met within this. Missing until `calibrate`, if the user gave none.
    double scale = missing;     ///< A miss of this much counts as 1 in the search.
    bool isMatch = false;
    SourceLocation place;
    double noise = 0; ///< Of the log.

    [[nodiscard]] bool isMetBy(double value) const { return std::abs(value - target) <= tolerance; }
};

/// Refuses a fit with none.
std::vector<Goal> goalsOf(const FitSettings& settings);
/// The setup with the fit's log as its last compared run, if it names one. Refuses a match that has no log.
Setup withLogOf(Setup setup, const FitSettings& settings);
/// For `BatchRunner::measure`.
void measureMatches(const std::vector<Goal>& goals, bool usesLast, const Outcome& outcome,
                    std::vector<Metric>& metrics);
/// Gives each goal its unit, scale and tolerance, from the first runs. Refuses an unknown metric.
void calibrate(std::vector<Goal>& goals, const std::vector<Row>& first);

} // namespace shakedown::study
