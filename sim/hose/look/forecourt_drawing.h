#pragma once

#include "core/draw/drawing.h"
#include "sim/hose/forecourt.h"

namespace shakedown::hose {

/// Draws the parts that change: the hose, the nozzle, the fuel, the displays and the diagnostics.
Drawing drawForecourt(const Model& model, const Forecourt& forecourt, const SolverReading& reading);

} // namespace shakedown::hose
