#pragma once

#include "analysis/driving/lap.h"
#include "sim/ground/parameters.h"

namespace shakedown::ground {

/// A place, baked and ready for a car.
struct Site {
    std::string name;
    terrain::Floors floors;
    std::string floorStamp; ///< Identifies the floor that the game supplied, for use in cache keys.
    glm::vec2 spawn{};
    glm::vec2 heading{1, 0};
    std::optional<driving::Pose> start; ///< None if the spawn is off the scan.
    std::optional<driving::Lap> route;

    [[nodiscard]] const Capture& capture() const { return *floors.bake->capture; }
};

/// Loads and bakes a place, and finds the car's start and route. None if a stop was requested.
std::optional<Site> siteOf(const SiteSettings& place, const Parameters& parameters, places::Scans& scans,
                           const std::stop_token& stop);

} // namespace shakedown::ground
