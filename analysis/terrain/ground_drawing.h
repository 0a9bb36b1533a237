#pragma once

#include "analysis/terrain/ground_map.h"
#include "core/draw/drawing.h"

namespace shakedown::terrain {

/// In squares, so that a view can thin those that are far off. Of a larger capture, it keeps five million.
std::vector<Shape> pointShapesOf(const Capture& capture);
/// The floor that is used, amber where it is guessed; and over the points, the map's first layer where that is painted.
std::vector<Shape> floorShapesOf(const Floors& floors, const Map& map);

} // namespace shakedown::terrain
