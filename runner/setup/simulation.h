#pragma once

#include "core/run/source.h"

namespace shakedown {

/// A simulation that a scene can name.
struct Simulation {
    std::string name;
    std::shared_ptr<const Source> source;
    std::vector<Tunable> tunables;
    std::string_view defaultSceneBody; ///< YAML added to the scene generated for a file opened on its own.
    bool takesRoad = false;
    bool takesMesh = false;
    bool takesCapture = false;
};

} // namespace shakedown
