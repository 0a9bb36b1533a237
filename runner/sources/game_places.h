#pragma once

#include "analysis/terrain/place_source.h"
#include "runner/sources/game.h"

namespace shakedown::game {

/// What a game is told of the place that it is in.
Game::World worldOf(const SiteSettings& place, std::size_t number);

/// Of those that `groundBaker` has, the ones that bear on a game.
std::vector<Tunable> placeTunablesOf(const terrain::PlaceSource& groundBaker);

/// Runs `game` once in each place, and holds its wheels against that place's capture. `groundBaker` reads and bakes
/// them.
std::shared_ptr<const Source> placesSourceOf(const std::shared_ptr<const Game>& game,
                                             std::shared_ptr<const terrain::PlaceSource> groundBaker);

} // namespace shakedown::game
