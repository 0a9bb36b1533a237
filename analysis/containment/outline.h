#pragma once

#include "analysis/containment/enclosure.h"

namespace shakedown::containment {

/// A point for each cell along an edge of an enclosure, at the height of the ground inside. The region lies on
/// the side where `crossOf` is positive. A closed one ends where it starts.
using Outline = std::vector<glm::vec3>;

/// Walls up to a cell thick with its ground on both sides are closed over, and have none.
std::vector<Outline> outlinesOf(const Enclosure& enclosure);

/// Its corners, so that it strays no further than `tolerance` on the level.
std::vector<std::size_t> cornersOf(const Outline& outline, double tolerance);

} // namespace shakedown::containment
