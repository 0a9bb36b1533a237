#pragma once

#include "runner/study/case_runner.h"

namespace shakedown::study {

struct RankRequest {
    std::string metric;
    std::vector<Variation> vary;
    std::size_t seeds = 1;
    /// An effect below this share of the largest effect, or of the metric if that is larger, counts as none.
    double threshold = 0.05;
    SourceLocation location;
};

/// How far a metric's mean over the seeds moves, as one tunable goes over its range and the others are held still.
struct Effect {
    std::string key;
    std::string unit;
    Value from, to;         ///< The first and last values tried.
    double least = missing; ///< The metric's least mean.
    double most = missing;
    Value leastAt, mostAt;
    int direction = 0;    ///< 1 if the metric only rises along the range, and −1 if it only falls.
    std::size_t gaps = 0; ///< Number of tried values at which a run lacked the metric.

    [[nodiscard]] double size() const { return most - least; }
};

struct Ranking {
    std::string metric;
    std::string unit;
    Spread present;
    double threshold = 0;
    std::vector<Effect> effects; ///< Sorted with the largest effect first.
    std::size_t planned = 0;

    /// The smallest effect that counts, in the metric's unit.
    [[nodiscard]] double floor() const;
    [[nodiscard]] bool isIdle(const Effect& effect) const;
    /// A finding for each tunable that has no effect.
    [[nodiscard]] std::vector<Finding> findings() const;
};

/// `onProgress` is given the ranking so far after each tunable.
Ranking rankTunables(const Setup& setup, const RankRequest& request, const Options& options,
                     const std::function<void(const Ranking&)>& onProgress);

} // namespace shakedown::study
