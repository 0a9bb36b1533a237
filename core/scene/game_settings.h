#pragma once

#include "core/base/limits.h"
#include "core/tuning/field_reader.h"

namespace shakedown {

/// What a scene says of the user's own game: one that we run, or one that links to us.
struct GameSettings {
    static constexpr int usualPort = 7420;

    std::string module;
    Texts command;
    std::optional<std::string> page; ///< An address, or empty for any game that links.
    SourceLocation place;            ///< Location of the scene's `game` or `page` key.

    int port = usualPort;
    SourceLocation portPlace;
    Texts origins;
    std::optional<bool> manualClock;
    double patience = limits::gamePatience; ///< How long the game may stay silent, in seconds.
    std::string driveFile;
    SourceLocation drivePlace;

    [[nodiscard]] bool runsCode() const { return !module.empty() || !command.empty(); }
    /// The module's path or the command line, as shown when asking the user whether to run it.
    [[nodiscard]] std::string codeText() const;
};

/// Reads `entry` into `game`. Returns false if its key is not a game setting.
bool readGameSetting(const FieldReader& fields, const YamlNode& entry, GameSettings& game);

} // namespace shakedown
