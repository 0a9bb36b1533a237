#pragma once

#include "core/run/script.h"
#include "sim/hose/forecourt.h"

// The hose simulation's variables that a probe can set.
namespace shakedown::hose {

using Models = ScriptedModels<Model>;

std::vector<Tunable> forecourtVariables();

/// Sets the variables that the script forces in the forecourt's current frame, and then calls `prepare`.
ParticlePush prepareScripted(const Models& models, const Controls& controls, Forecourt& forecourt);

} // namespace shakedown::hose
