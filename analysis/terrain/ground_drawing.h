#pragma once

#include "analysis/terrain/ground_map.h"
#include "core/draw/drawing.h"

namespace shakedown::terrain {

/// The capture's points, split into squares so that a view can thin the distant ones. Keeps about five million at most.
std::vector<Shape> pointShapesOf(const Capture& capture);
/// Shapes for the floor in use, amber where it is guessed, and for the painted parts of the map's first layer, which
/// are drawn over the points.
std::vector<Shape> floorShapesOf(const Floors& floors, const Map& map);

} // namespace shakedown::terrain
