// The scene that keeps a fault as a test.
#pragma once

#include "runner/explore/play.h"

namespace shakedown::explore {

/// One fault, and the input that shows it.
struct Discovery {
    Finding finding;
    Play play;
    std::string steps;          ///< The play in words.
    std::string player;         ///< Set if a scene with this play must name its player.
    std::vector<Spot> alike;    ///< Other places at which the same was seen.
    std::vector<Play> examples; ///< Other plays that show it, as they were found.
};

/// The text of a scene at `file` that fails `check` while the game has the fault. It is the explored scene with the
/// fault's input, and without the checks and exports that belong to other inputs.
std::string keptSceneText(const Setup& setup, const Discovery& discovery, const std::string& file);

/// Loads the kept scene with a source of its own, which for a page is a new browser. Throws `InputError`.
Setup loadKeptScene(const Setup& setup, const Discovery& discovery);

/// A name in `folder` for that scene: that of a file with just this text, or else one that no file has. `taken` are
/// names to leave alone, and `tag` is added to the fault's kind.
std::string keptSceneName(const Setup& setup, const Discovery& discovery, const std::string& folder,
                          const std::string& tag = "", const Texts& taken = {});

} // namespace shakedown::explore
