#pragma once

#include "core/run/run.h"

namespace shakedown::containment {

/// A map's mesh, with a layer for each role and one for the seal.
std::vector<Shape> trackShapesOf(const Map& map);
/// A drawing with no shapes, which only says what the cameras look at.
Drawing viewOf(const Map& map);

} // namespace shakedown::containment
