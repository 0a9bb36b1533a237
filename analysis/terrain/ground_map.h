#pragma once

#include "analysis/terrain/floor.h"
#include "core/run/map.h"

namespace shakedown::terrain {

/// A capture's three floors, and the one that the car is on.
struct Floors {
    std::shared_ptr<const Bake> bake;
    std::shared_ptr<const Floor> used;
    std::string usedName; ///< `baked ground`, `top surface`, `backstop` or `game's floor`.
    float backstop = 0;
    bool isOwn = true; ///< The one that is used is one of the three, as it is.
};

/// Its first layer is the capture minus the floor that is used, and paints only what is further off than `limit`.
Map groundMapOf(const Floors& floors, double limit);

/// The points within `halfWidth` of a line, and each floor along it. Heights are in metres, from the file's own zero.
Profile sectionOf(const Floors& floors, glm::vec2 from, glm::vec2 to, double halfWidth);

} // namespace shakedown::terrain
