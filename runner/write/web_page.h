// The one file of a playable build or a replay. It holds its script, its style and its data, and loads nothing.
#pragma once

#include "core/base/diagnostic.h"
#include "core/play/drawing_stream.h"

#include <nlohmann/json_fwd.hpp>

#include <map>

namespace shakedown {

struct Setup;

struct WebPage {
    std::string script; ///< The name of one of the scripts in `web/play/src`.
    std::string title;
    std::string fingerprint;                  ///< Stands for all that the page was made from.
    std::map<std::string, std::string> files; ///< The bytes that the script can ask for, by name.

    /// Adds the file `about`, from which the script starts.
    void describe(const nlohmann::json& about);
    /// Adds the file `scenery`. A scan's points are thinned to as many as a phone can draw.
    void addScenery(const Drawing& scenery, play::DrawingStream::Pictures pictures = {});
    [[nodiscard]] std::string html() const;
};

/// The scene's title, or else the name of its file.
std::string pageTitleOf(const Setup& setup);
/// Empty if `html` has none.
std::string fingerprintIn(std::string_view html);
/// The bytes of a file that the build put in `share/shakedown/play`. Throws `InputError` if it is missing.
std::string playFile(const std::string& name);

} // namespace shakedown
