#pragma once

#include "core/run/run.h"

namespace shakedown::game {

/// Marks the body that is the player in the run's world: the one named after the moving thing `thing`, or else the one
/// that goes where that thing goes, or else the only one that the game ever pushes.
void markPlayer(const std::string& thing, Run& run);

} // namespace shakedown::game
