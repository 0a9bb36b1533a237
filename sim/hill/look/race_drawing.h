#pragma once

#include "core/draw/drawing.h"
#include "sim/hill/race.h"

namespace shakedown::hill {

/// What moves: the carts, the crates, and the forces on the player.
Drawing drawRace(const Model& model, const Race& race, const Pushes& pushes);

} // namespace shakedown::hill
