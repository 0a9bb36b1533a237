#pragma once

#include "analysis/explore/coverage.h"
#include "runner/batch/part.h"
#include "runner/explore/kept_scene.h"

namespace shakedown::explore {

class Playground;

constexpr double usualExploreSeconds = 60;

struct Exploration {
    std::vector<Discovery> found; ///< Failures come first.
    Coverage map;
    std::string controls;
    std::size_t plays = 0;
    double played = 0;    ///< Seconds of game time, in all runs.
    double seconds = 0;   ///< On the clock.
    double progress = 0;  ///< From 0 to 1.
    std::string activity; ///< What it is doing. Empty once it has ended.
    bool wasCancelled = false;
    std::vector<Diagnostic> notices;

    [[nodiscard]] std::size_t failures() const;
    /// How long it played, and how much it covered.
    [[nodiscard]] std::string effortText() const;
    [[nodiscard]] std::string verdict() const;
};

struct ExploreRequest {
    double budget = usualExploreSeconds; ///< Seconds on the clock. Not used if `plays` is given.
    std::optional<std::size_t> plays;    ///< In all shards together.
    parts::Shard shard;
    int jobs = 1;
    std::stop_token stop;
    std::function<void(const Exploration&)> onProgress;
};

/// Searches the game for faults. Each is shrunk, and confirmed from its kept scene. Throws `InputError`.
Exploration runExploration(const Setup& setup, const ExploreRequest& request);

/// `3 min 20 s`
std::string durationText(double seconds);

} // namespace shakedown::explore
