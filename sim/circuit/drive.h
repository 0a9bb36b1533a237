#pragma once

#include "analysis/driving/driver.h"
#include "analysis/launches/proving_ground.h"

namespace shakedown::circuit {

std::vector<Tunable> driveVariables();

/// The driver on the lap, or a player, with the safety net on.
void drive(const launches::ProvingGround& ground, const driving::DriverRules& rules, const RunRequest& request,
           Sink& sink, const std::stop_token& stop);
/// One launch, with the same channels. Gives the way that it set off, if it could.
std::optional<glm::vec3> replayLaunch(const launches::ProvingGround& ground, Sink& sink);

} // namespace shakedown::circuit
