#pragma once

#include "core/run/source.h"

namespace shakedown {

/// A simulation that a scene can name.
struct Simulation {
    std::string name;
    std::shared_ptr<const Source> source;
    std::vector<Tunable> tunables;
    std::string_view defaultSceneBody; ///< YAML that a bare file's scene gets.
    bool takesRoad = false;
    bool takesMesh = false;
    bool takesCapture = false;
};

} // namespace shakedown
