#pragma once

#include "runner/setup/setup.h"

// Overrides the tuning files' values with a game's own tunables, the scene's values, a preset and `--set`.

namespace shakedown {

/// Applies every override. Call once, on a setup whose tuning is still as its files give it.
void applyOverlays(Setup& setup);

/// Applies one `KEY=VALUE` to the setup, and returns the assignment under the tunable's own key.
Assignment assignOver(Setup& setup, const std::string& text);
/// A copy of the setup under another of the scene's presets, or under none if `name` is empty.
Setup withPreset(Setup setup, std::string name);

/// A copy of a linked game's setup, with the tunables that `manifest` declares.
Setup describedBy(Setup setup, std::shared_ptr<const game::Manifest> manifest);

/// Refuses a key that the scene or `--set` gives, and that the linked game has not declared.
void requireDeclared(const Setup& setup);

/// The constants in source files that the linked game has not declared, and that therefore cannot be sent to it.
Texts constantsOutOfReach(const Setup& setup);

/// The values to send, by the game's names. Until the game declares its tunables, each value goes under every name that
/// the game might use.
game::Values valuesForGame(const Setup& setup, const Tuning& tuning);

/// The values that an export holds. Linking a game does not change them, unless the scene has no tuning file.
Tuning exportedTuning(const Setup& setup);

} // namespace shakedown
