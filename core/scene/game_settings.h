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
    SourceLocation place;            ///< Of whichever of those it has.

    int port = usualPort;
    SourceLocation portPlace;
    Texts origins;
    std::optional<bool> manualClock;
    double patience = limits::gamePatience; ///< s
    std::string driveFile;
    SourceLocation drivePlace;

    [[nodiscard]] bool runsCode() const { return !module.empty() || !command.empty(); }
    /// What it would run, as the user is asked about it.
    [[nodiscard]] std::string codeText() const;
};

/// False if `entry` is no key of these.
bool readGameSetting(const FieldReader& fields, const YamlNode& entry, GameSettings& game);

} // namespace shakedown
