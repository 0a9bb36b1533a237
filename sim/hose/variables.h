#pragma once

#include "core/run/script.h"
#include "sim/hose/forecourt.h"

// What a probe may force.
namespace shakedown::hose {

using Models = ScriptedModels<Model>;

std::vector<Tunable> forecourtVariables();

/// Gives the forecourt whatever the script forces in its present frame, and then does `prepare`.
ParticlePush prepareScripted(const Models& models, const Controls& controls, Forecourt& forecourt);

} // namespace shakedown::hose
