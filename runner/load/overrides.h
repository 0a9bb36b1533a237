#pragma once

#include "core/scene/scene.h"

#include <functional>

namespace shakedown {

/// Settings from the command line, or from the window's controls, that override a scene's.
struct Overrides {
    std::string preset;
    Texts assignments; ///< `KEY=VALUE`
    std::optional<std::uint64_t> seed;
    std::optional<double> seconds;
    std::optional<UpAxis> up;
    LogOptions reading;
    std::optional<LocatedText> align;
    std::vector<std::pair<std::string, std::string>> tolerances; ///< Channel (empty for all) and tolerance.
    Texts comparedChannels;
    Texts moving;
    std::optional<double> scale;
    std::string encoding; ///< Encoding of every file. Replaces the scene's encodings.
    std::string route;
    std::string crs;
    HeightMapSettings heightMap;
    Numbers start;
    std::string lapFile;
    std::string floor;
    std::vector<glm::dvec3> escapes; ///< Replace the scene's escape points.
    std::vector<RolePattern> roles;  ///< Replace the scene's patterns for the same roles.
    bool listens = false;            ///< A game that links takes the place of the scene's source.
    std::optional<int> port;
    Texts origins;
    std::string driveFile;
    std::function<bool(const Scene&)> mayRun; ///< Asked before a scene's code is run. If empty, any code may run.
    bool skipsGame = false; ///< The scene's code is not run, so what only its game declares stays unknown.
};

} // namespace shakedown
