#pragma once

#include "core/draw/drawing.h"

namespace shakedown::hose {

/// The ground, the pump, the sign, the car and the shop.
const std::vector<Shape>& stationShapes();

/// The lit digits of the sign and of the pump's meter.
void addDisplays(double price, double bill, double gallons, Drawing& drawing);

/// With its grip at the origin, and its tip at x = 0.3.
Mesh nozzleMesh();

} // namespace shakedown::hose
