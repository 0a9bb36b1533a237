#pragma once

#include "core/play/game.h"

namespace shakedown::hill {

/// The playable build: a race against the rival.
std::unique_ptr<play::Game> makeRaceGame();

} // namespace shakedown::hill
