#pragma once

#include "analysis/terrain/place_source.h"
#include "runner/game/game.h"

namespace shakedown::game {

/// What a game is told of the place that it is in.
Game::World worldOf(const PlaceInput& place, std::size_t number);

/// Of those that `bakery` has, the ones that bear on a game.
std::vector<Tunable> placeTunablesOf(const terrain::PlaceSource& bakery);

/// Runs `game` once in each place, and holds its wheels against that place's capture. `bakery` reads and bakes them.
std::shared_ptr<const Source> placesSourceOf(const std::shared_ptr<const Game>& game,
                                             std::shared_ptr<const terrain::PlaceSource> bakery);

} // namespace shakedown::game
