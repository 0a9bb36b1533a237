#pragma once

#include "core/scene/scene.h"

namespace shakedown {

/// A program that a scene would run.
struct SceneCode {
    SourceLocation location; ///< Where the scene names it.
    std::string text;        ///< A module's path or a command line, as shown when asking the user whether to run it.
    Texts command;           ///< Empty for a module.
};

/// Overrides for a scene's road, track or scanned place.
struct WorldOverrides {
    std::optional<double> scale;
    std::string route;
    std::string crs;
    HeightMapSettings heightMap;
    Numbers start;
    std::string lapFile;
    std::string floor;
    std::vector<glm::dvec3> escapes; ///< Replace the scene's escape points.
    std::vector<RolePattern> roles;  ///< Replace the scene's patterns for the same roles.
};

struct CompareOverrides {
    std::optional<LocatedText> align;
    std::vector<std::pair<std::string, std::string>> tolerances; ///< Channel (empty for all) and tolerance.
    Texts channels;
};

struct LinkOverrides {
    bool listens = false; ///< A game that links takes the place of the scene's source.
    std::optional<int> port;
    Texts origins;
};

/// Settings from the command line, or from the window's controls, that override a scene's.
struct Overrides {
    std::string preset;
    Texts assignments; ///< `KEY=VALUE`
    std::optional<std::uint64_t> seed;
    std::optional<double> seconds;
    std::optional<UpAxis> up;
    LogOptions logOptions;
    Texts moving;
    std::string encoding;        ///< Encoding of every file. Replaces the scene's encodings.
    std::string driveFile;       ///< A recording, or the name of one of the scene's drives.
    bool wantsSomeDrive = false; ///< A page with no probe and no drive gets a short drive of our own.
    WorldOverrides world;
    CompareOverrides compare;
    LinkOverrides link;
    std::function<bool(const SceneCode&)> mayRun; ///< Asked before a scene's code is run. If empty, any code may run.
    bool skipsCode = false; ///< The scene's code is not run, so what only that code declares stays unknown.
};

} // namespace shakedown
