#pragma once

#include "core/draw/drawing.h"
#include "sim/slide/site.h"

#include <vector>

namespace shakedown::slide {

constexpr Colour railYellow = rgb(0xffc400);
constexpr Colour laneSilver = rgb(0xb9bfc7);

/// The tarmac, the airliner, the run-out and the limousine.
std::vector<Shape> airfieldShapes(const Site& site);

} // namespace shakedown::slide
