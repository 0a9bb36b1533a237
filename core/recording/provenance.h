#pragma once

#include "core/road/road_points.h"
#include "core/run/inputs.h"
#include "core/tuning/tuning.h"

#include <memory>

namespace shakedown {

/// The scene, constants, seed and inputs that produced a recording.
struct Provenance {
    std::string simulation; ///< Empty if the run is not from a built-in simulation.
    std::string sceneFile;  ///< Both paths are relative to the recording's folder; empty if there was no file.
    std::string tuningFile;
    std::string sceneText; ///< Both texts include any unsaved edits.
    std::string tuningText;
    std::string preset;
    std::uint64_t seed = 0;
    int rate = 1;
    double seconds = 0;
    Drive drive;
    std::vector<Setting> settings; ///< Every constant, with the value that it had.
    std::optional<RoadPoints> road;
};

} // namespace shakedown
