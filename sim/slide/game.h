#pragma once

#include "core/play/game.h"

namespace shakedown::slide {

/// The playable build: one timed shove for each rider, for the longest combo.
std::unique_ptr<play::Game> makeShoveGame(std::size_t riders);

} // namespace shakedown::slide
