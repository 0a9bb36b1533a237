#pragma once

#include "analysis/places/place_simulation.h"
#include "runner/sources/module/game.h"

namespace shakedown::game {

/// What a game is told of the place that it is in.
Game::World worldOf(const SiteSettings& place, std::size_t number);

/// The slow stages of a game's places, which outlast an edit of the game.
struct PlaceStages {
    explicit PlaceStages(places::TownScanner scanTown) : scans(scanTown) {}

    places::Scans scans;
    LruCache<std::tuple<std::shared_ptr<const terrain::Bake>, SiteSettings, double>, Map> maps;
    LruCache<std::shared_ptr<const Capture>, std::vector<Shape>> points;
};

/// The tunables of the bake, the wheel gap and the view.
std::vector<Tunable> placeTunables();

/// Runs `game` once in each place, and measures the gap between its wheels and that place's capture.
std::shared_ptr<const places::PlaceSimulation> placeSimulationOf(const std::shared_ptr<const Game>& game,
                                                                 std::shared_ptr<PlaceStages> stages);

} // namespace shakedown::game
