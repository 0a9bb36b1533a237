#pragma once

#include "core/tuning/tuning.h"

namespace shakedown {

/// A node in the tree of a tuning's settings, which are nested as their keys say.
struct ExportNode {
    std::string name;
    const Setting* setting = nullptr; ///< Null for a group or a list.
    bool isList = false;
    std::vector<ExportNode> children;
};

/// The result holds pointers into `tuning`.
ExportNode exportTreeOf(const Tuning& tuning);

/// A setting's meaning and unit on one line: `Rolling resistance [m/s²]`.
std::string commentOf(const Setting& setting);

/// If the setting is a whole number too large for a double to hold exactly, returns its digits as written.
std::optional<std::string> hugeIntegerOf(const Setting& setting);

/// The line that heads every export that can hold a comment.
constexpr std::string_view exportHeading =
    "// Exported by Shakedown. Change the tuning file and export again; edits here are lost.\n";

} // namespace shakedown
