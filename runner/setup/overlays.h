#pragma once

#include "runner/setup/setup.h"

// From the tuning files' values to those of a run: a game's own tunables, the scene's values, a preset and `--set`.

namespace shakedown {

/// Once, on a setup whose tuning is as its files give it.
void applyOverlays(Setup& setup);

/// Lays one `KEY=VALUE` over it, and returns that under the tunable's own key.
Assignment assignOver(Setup& setup, const std::string& text);
/// The same, under another of the scene's presets, or under none.
Setup withPreset(Setup setup, std::string name);

/// A linked game's setup, once the game has said what it has.
Setup describedBy(Setup setup, std::shared_ptr<const game::Manifest> manifest);

/// Refuses a key that the scene or `--set` gives, and that the linked game has not declared.
void requireDeclared(const Setup& setup);

/// Those of source files that the linked game has not declared, and so cannot be given.
Texts constantsOutOfReach(const Setup& setup);

/// By the game's keys. Until it has declared any, each value is under every name that it may yet give it.
game::Values valuesForGame(const Setup& setup, const Tuning& tuning);

/// What an export holds. It is the same whether or not a game is linked, unless that game is all there is.
Tuning exportedTuning(const Setup& setup);

} // namespace shakedown
