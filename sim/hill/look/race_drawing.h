#pragma once

#include "core/draw/drawing.h"
#include "sim/hill/race.h"

namespace shakedown::hill {

/// Draws the moving parts of a race: the carts, the crates, and the forces on the player.
Drawing drawRace(const Model& model, const Race& race, const Pushes& pushes);

} // namespace shakedown::hill
