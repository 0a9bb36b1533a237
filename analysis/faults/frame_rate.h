#pragma once

#include "core/run/run.h"

namespace shakedown::physics {

constexpr std::array displayRates{30, 60, 144}; // Hz
constexpr double longFrameSeconds = 0.5;

/// Runs of one game with the same input.
struct Replays {
    std::array<const Run*, 3> atRates{}; ///< At each of `displayRates`.
    /// At 60 Hz, each with its input a little late and its frames a little longer or shorter. They give the noise
    /// floor.
    std::vector<const Run*> noise;
    const Run* stalled = nullptr; ///< At 60 Hz, with one long frame at `stallTime`.
    double stallTime = 0;
    Numbers presses;    ///< The rising times at which a control is pressed.
    std::string player; ///< The moving thing that is the player; empty if there is none.
};

/// A `frame_rate` finding, if the replays differ by more than the noise does. Every run must have frames.
std::optional<Finding> frameRateFinding(const Replays& replays);

} // namespace shakedown::physics
