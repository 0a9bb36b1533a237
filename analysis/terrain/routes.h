#pragma once

#include "analysis/driving/lap.h"
#include "analysis/terrain/bake.h"

namespace shakedown::terrain {

/// Finds a spot, not far from the middle, where the ground is smooth, level, open and measured for some metres round.
glm::vec2 openGroundIn(const Bake& bake);
/// A straight route from `start`, as far as a car can drive and up to 60 m. It follows `heading`, or else the longest
/// direction. None if the route would be too short.
std::optional<driving::Lap> straightRouteFrom(const Bake& bake, glm::vec2 start, std::optional<glm::vec2> heading);
/// A route through horizontal points, with rounded corners. It is closed if there are three or more points, and its
/// ends are no further apart than about its longest leg.
std::optional<driving::Lap> routeThrough(const Bake& bake, const std::vector<glm::vec2>& points);

} // namespace shakedown::terrain
