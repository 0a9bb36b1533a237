#pragma once

#include "runner/evaluate/outcome.h"

namespace shakedown {

/// Adds findings for frozen channels, jumps in time, and differences from each file that the scene compares with. Also
/// adds the check `moving`, if the scene declares channels as moving.
void addAutomaticFindings(Outcome& outcome);

/// The automatic findings of a compared run. Channels that move in the main run are expected to move there too.
std::vector<Finding> automaticFindingsIn(const Reference& reference, const Outcome& outcome);

/// Text such as "frame 12 (0.1 s), in 'speed': 3 m/s against 4 m/s".
std::string divergenceText(const Divergence& divergence);
/// One phrase for each way in which the compared run differs from the main run.
Texts differencesOf(const Reference& reference);

} // namespace shakedown
