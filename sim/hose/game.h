#pragma once

#include "core/play/game.h"

namespace shakedown::hose {

/// The playable build: a fill-up, during which the nozzle keeps jumping out of the car.
std::unique_ptr<play::Game> makeFillUpGame(std::uint64_t seed);

} // namespace shakedown::hose
