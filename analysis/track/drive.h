#pragma once

#include "analysis/driving/driver.h"
#include "analysis/launches/proving_ground.h"
#include "core/run/simulation.h"

namespace shakedown::track {

std::vector<Tunable> driveVariables();

/// Runs the car with the safety net on. The scripted driver follows the lap, unless the user drives.
void drive(const launches::ProvingGround& ground, const driving::DriverRules& rules, const RunRequest& request,
           Sink& sink, const std::stop_token& stop);
/// Replays one launch, with the same channels as `drive`. Returns its starting direction, or none if it cannot start.
std::optional<glm::vec3> replayLaunch(const launches::ProvingGround& ground, Sink& sink);

} // namespace shakedown::track
