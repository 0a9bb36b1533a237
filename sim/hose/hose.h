#pragma once

#include "core/run/simulation.h"

namespace shakedown::hose {

/// Makes the simulation for a loose fuel nozzle on a hose. The nozzle's thrust rises with the price of fuel.
std::shared_ptr<const Simulation> makeSimulation();

/// The default scene, as YAML, for a tuning file that is opened without a scene file.
std::string_view defaultSceneBody();

} // namespace shakedown::hose
