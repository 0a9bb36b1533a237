#include "analysis/places/scans.h"
#include "analysis/terrain/floor_files.h"
#include "core/capture/capture_reader.h"

namespace shakedown::places {

FloorRules bindFloorRules(Binder& b) {
    FloorRules rules;
    b.choice(rules.use, "floor.use", {"auto", "baked", "top", "backstop"},
             "Floor that the car drives on; auto is the game's own floor if given, or else the baked one");
    b.number(rules.shift, "floor.shift", 0, {{-1000, 1000}, {-0.3, 0.3}, 0.01, "m"},
             "Raises the floor in use, to test that the wheel check notices");
    b.choice(rules.backstopFrom, "floor.backstop_from", {"lowest", "spawn"},
             "Ground that sets the height of the backstop, the flat plane that catches a falling car");
    b.number(rules.backstopBelow, "floor.backstop_below", 0.05, {{0, 1000}, {0, 3}, 0.05, "m"},
             "Depth of the backstop below the ground chosen by floor.backstop_from");
    return rules;
}

std::shared_ptr<const Capture> Scans::captureOf(const SiteSettings& place) {
    return m_captures.get(keyOf(place), [&] {
        if (place.town == 0)
            return readCapture(place.capture, place.placing);
        CaptureBuilder capture("town " + std::to_string(place.town), place.placing);
        m_scanTown(place.town, capture);
        return capture.finish();
    });
}

std::optional<terrain::Floors> Scans::bakesOf(const SiteSettings& place, const terrain::BakeRules& rules,
                                              const std::stop_token& stop) {
    const auto bakeWith = [&](double cell) {
        terrain::BakeRules sized = rules;
        sized.cell = cell;
        return m_bakes.get({keyOf(place), sized}, [&] { return terrain::bake(captureOf(place), sized, stop); });
    };
    const auto bake = bakeWith(rules.cell);
    const auto reference = rules.cell > 0.5 ? bakeWith(0) : bake;
    return bake && reference ? std::optional(terrain::Floors{bake, reference}) : std::nullopt;
}

bool Scans::hasBaked(const SiteSettings& place, const terrain::BakeRules& rules) const {
    return m_bakes.find({keyOf(place), rules}) != nullptr;
}

terrain::Floors Scans::floorsOf(const SiteSettings& place, const terrain::Floors& bakes, const FloorRules& rules,
                                glm::vec2 spawn) {
    using enum FloorRules::Use;
    const auto& bake = bakes.bake;
    const Space& space = bake->capture->space;
    const bool fromSpawn = rules.backstopFrom == FloorRules::BackstopFrom::Spawn && bake->near(spawn).exists();
    const float backstop =
        (fromSpawn ? bake->near(spawn).ground : bake->low.y) - static_cast<float>(rules.backstopBelow);
    terrain::Floors floors{bake,           bakes.reference, terrain::groundFloor(bake),
                           "baked ground", backstop,        rules.shift == 0};
    if (rules.use == Top) {
        floors.used = terrain::topFloor(bake);
        floors.usedName = "top surface";
    } else if (rules.use == Backstop) {
        floors.used = terrain::planeFloor(backstop);
        floors.usedName = "backstop";
    } else if (rules.use == Auto && (place.floorPlane || !place.floorFile.empty())) {
        floors.used = place.floorPlane ? terrain::planeFloor(space.heightFromFile(*place.floorPlane))
                                       : m_floors.get({keyOf(place), place.floorFile, place.floorStamp}, [&] {
                                             return terrain::readFloor(place.floorFile, space, place.heightMap);
                                         });
        floors.usedName = terrain::gameFloorName;
        floors.isOwn = false;
    }
    floors.used = terrain::raisedFloor(floors.used, static_cast<float>(rules.shift));
    return floors;
}

} // namespace shakedown::places
