#pragma once

#include "runner/study/batch_runner.h"

namespace shakedown::study {

struct RankRequest {
    std::string metric;
    std::vector<Variation> vary;
    std::size_t seeds = 1;
    double threshold = 0.05; ///< Of the largest effect that any of them has, or of the metric itself if that is more.
    SourceLocation place;
};

/// How far a metric's mean over the seeds moves, as one tunable goes over its range and the others are held still.
struct Effect {
    std::string key;
    std::string unit;
    Value from, to;         ///< The first and last values tried.
    double least = missing; ///< Of the metric.
    double most = missing;
    Value leastAt, mostAt;
    int direction = 0;    ///< 1 if the metric only rises along the range, and −1 if it only falls.
    std::size_t gaps = 0; ///< Values at which a run gave no such metric.

    [[nodiscard]] double size() const { return most - least; }
};

struct Ranking {
    std::string metric;
    std::string unit;
    Spread present;
    double threshold = 0;
    std::vector<Effect> effects; ///< The largest first.
    std::size_t planned = 0;

    /// In the metric's unit: an effect under this is none to speak of.
    [[nodiscard]] double floor() const;
    [[nodiscard]] bool isIdle(const Effect& effect) const;
    /// One for each idle tunable.
    [[nodiscard]] std::vector<Finding> findings() const;
};

/// `onProgress` is given the ranking so far after each tunable.
Ranking rankTunables(const Setup& setup, const RankRequest& request, const Options& options,
                     const std::function<void(const Ranking&)>& onProgress);

} // namespace shakedown::study
