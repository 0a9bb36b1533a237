#pragma once

#include "panels/viewport/camera.h"

namespace shakedown {

/// Turns all of a drawing's strokes into two shapes: tubes for solid strokes, and ribbons for the rest. Ribbons face
/// the camera, and are never thinner than a pixel.
std::vector<Shape> shapesOfStrokes(const std::vector<Strokes>& all, const Camera& camera, int pixelsHigh);

} // namespace shakedown
