#pragma once

#include "core/run/script.h"
#include "sim/hill/race.h"

// What a probe may force.
namespace shakedown::hill {

using Models = ScriptedModels<Model>;

std::vector<Tunable> raceVariables();

/// Gives the race whatever the script forces in `frame`. Doing so twice changes nothing.
void applyScript(const Models& models, std::size_t frame, Race& race);

} // namespace shakedown::hill
