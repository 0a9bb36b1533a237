#pragma once

#include "core/run/script.h"
#include "sim/hill/race.h"

// The race's variables that a probe can set.
namespace shakedown::hill {

using Models = ScriptedModels<Model>;

std::vector<Tunable> raceVariables();

/// Sets the variables that the script forces in `frame`. A second call for the same frame changes nothing.
void applyScript(const Models& models, std::size_t frame, Race& race);

} // namespace shakedown::hill
