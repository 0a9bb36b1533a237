#pragma once

#include "core/run/simulation.h"

namespace shakedown::play {

/// All that a playable build needs to start a simulation as the editor would.
struct Start {
    Tuning tuning;
    std::uint64_t seed = 0;
    int rate = 0;
    std::shared_ptr<const RoadPoints> road;
};

/// The values, seed, rate and road of `request`. A page holds these bytes beside the program that reads them, so the
/// format may change freely.
std::string startBytesOf(const RunRequest& request, const Simulation& simulation);
Start readStart(std::string_view bytes, const Simulation& simulation);

} // namespace shakedown::play
