#pragma once

#include "analysis/driving/lap.h"
#include "analysis/terrain/bake.h"

namespace shakedown::terrain {

/// Where the ground is smooth, level, open and measured for some metres round, and not far from the middle.
glm::vec2 openGroundIn(const Bake& bake);
/// Straight on from `start` for as long as a car can drive, up to 60 m: along `heading`, or else whichever way is
/// longest. None if that is no distance.
std::optional<driving::Lap> straightRouteFrom(const Bake& bake, glm::vec2 start, std::optional<glm::vec2> heading);
/// Through points on the level, with its corners rounded. It is closed if there are three or more, and its ends are no
/// further apart than two others in a row.
std::optional<driving::Lap> routeThrough(const Bake& bake, const std::vector<glm::vec2>& points);

} // namespace shakedown::terrain
