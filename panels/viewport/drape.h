#pragma once

#include "core/draw/drawing.h"
#include "core/run/map.h"

namespace shakedown {

/// A map in 3D: its first layer over the ground, its lines, and a pin for each mark.
Drawing drapeOf(const Map& map);

} // namespace shakedown
