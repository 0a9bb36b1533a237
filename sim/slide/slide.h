#pragma once

#include "core/run/simulation.h"

#include <memory>
#include <string_view>

namespace shakedown::slide {

/// Makes the simulation for an inflatable escape slide that oscillates, and the riders who are shoved down it.
std::shared_ptr<const Simulation> makeSimulation();

/// The default scene, as YAML, for a tuning file that is opened without a scene file.
std::string_view defaultSceneBody();

} // namespace shakedown::slide
