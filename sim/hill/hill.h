#pragma once

#include "core/run/simulation.h"

namespace shakedown::hill {

/// Makes the simulation for a soapbox race with no accelerator, on a generated road or on the user's own.
std::shared_ptr<const Simulation> makeSimulation();

/// The default scene, as YAML, for a road or a tuning file that is opened without a scene file.
std::string_view defaultSceneBody();

} // namespace shakedown::hill
