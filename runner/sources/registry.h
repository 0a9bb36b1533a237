#pragma once

#include "runner/setup/simulation.h"

namespace shakedown {

const std::vector<Simulation>& builtInSimulations();
/// Null if no simulation has that name.
const Simulation* findSimulation(std::string_view name);

} // namespace shakedown
