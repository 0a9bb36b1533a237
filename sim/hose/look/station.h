#pragma once

#include "core/draw/drawing.h"

namespace shakedown::hose {

/// The ground, the pump, the sign, the car and the shop.
const std::vector<Shape>& stationShapes();

/// Draws the lit digits of the price sign and of the pump's meter.
void addDisplays(double price, double bill, double gallons, Drawing& drawing);

/// The nozzle's mesh, with its grip at the origin and its tip at x = 0.3.
Mesh nozzleMesh();

} // namespace shakedown::hose
