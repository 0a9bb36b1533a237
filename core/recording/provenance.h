#pragma once

#include "core/road/road_points.h"
#include "core/run/inputs.h"
#include "core/tuning/tuning.h"

#include <memory>

namespace shakedown {

/// What made a recording.
struct Provenance {
    std::string simulation; ///< Empty if no built-in one did.
    std::string sceneFile;  ///< Both files are named from the recording's folder, and are empty if there was none.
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
