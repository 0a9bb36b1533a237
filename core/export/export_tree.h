#pragma once

#include "core/tuning/tuning.h"

namespace shakedown {

/// A tuning's settings, nested again as their keys say.
struct ExportNode {
    std::string name;
    const Setting* setting = nullptr; ///< Null for a group or a list.
    bool isList = false;
    std::vector<ExportNode> children;
};

/// It points into `tuning`.
ExportNode exportTreeOf(const Tuning& tuning);

/// A setting's meaning and unit on one line: `Rolling resistance [m/s²]`.
std::string commentOf(const Setting& setting);

/// The digits of a whole number too large for a double to hold exactly, as its file wrote them.
std::optional<std::string> hugeIntegerOf(const Setting& setting);

/// The line that heads every export that can hold a comment.
constexpr std::string_view exportHeading =
    "// Exported by Shakedown. Change the tuning file and export again; edits here are lost.\n";

} // namespace shakedown
