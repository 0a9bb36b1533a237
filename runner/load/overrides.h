#pragma once

#include "core/scene/scene.h"

#include <functional>

namespace shakedown {

/// What the command line, or the window's own controls, lay over a scene.
struct Overrides {
    std::string preset;
    Texts assignments; ///< `KEY=VALUE`
    std::optional<std::uint64_t> seed;
    std::optional<double> seconds;
    std::optional<UpAxis> up;
    LogOptions reading;
    std::optional<LocatedText> align;
    std::vector<std::pair<std::string, std::string>> tolerances; ///< A channel, or none for all, and its amount.
    Texts comparedChannels;
    Texts moving;
    std::optional<double> scale;
    std::string encoding; ///< Of every file, in place of the scene's.
    std::string route;
    std::string crs;
    HeightMapSettings heightMap;
    Numbers start;
    std::string lapFile;
    std::string floor;
    std::vector<glm::dvec3> escapes; ///< They replace the scene's.
    std::vector<RolePattern> roles;  ///< They replace the scene's patterns for the same roles.
    bool listens = false;            ///< A game that links takes the place of the scene's source.
    std::optional<int> port;
    Texts origins;
    std::string driveFile;
    std::function<bool(const Scene&)> mayRun; ///< Is asked before a scene's code is run. With none, any may be.
    bool skipsGame = false; ///< The scene's code is not run, so what only its game declares stays unknown.
};

} // namespace shakedown
