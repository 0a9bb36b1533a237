#pragma once

#include "panels/viewport/camera.h"

namespace shakedown {

/// All of a drawing's strokes as two shapes: tubes for the solid ones, and for the rest ribbons that face the camera
/// and are never thinner than a pixel.
std::vector<Shape> shapesOfStrokes(const std::vector<Strokes>& all, const Camera& camera, int pixelsHigh);

} // namespace shakedown
