#pragma once

#include "analysis/terrain/place_source.h"
#include "runner/sources/game.h"

namespace shakedown::game {

/// What a game is told of the place that it is in.
Game::World worldOf(const SiteSettings& place, std::size_t number);

/// The tunables of `groundBaker` that also apply to a game.
std::vector<Tunable> placeTunablesOf(const terrain::PlaceSource& groundBaker);

/// A source that runs `game` once in each place, and measures the gap between its wheels and that place's capture.
/// `groundBaker` reads and bakes the captures.
std::shared_ptr<const Source> placesSourceOf(const std::shared_ptr<const Game>& game,
                                             std::shared_ptr<const terrain::PlaceSource> groundBaker);

} // namespace shakedown::game
