#pragma once

#include "runner/evaluate/outcome.h"

namespace shakedown {

/// Adds to the outcome's run its frozen channels, its jumps in time, and where it parts from each file that the scene
/// compares it with. If the scene declares channels as moving, that is a check too.
void addAutomaticFindings(Outcome& outcome);

/// Those of a compared run, given what moves in the main one.
std::vector<Finding> automaticFindingsIn(const Reference& reference, const Outcome& outcome);

/// "frame 12 (0.1 s), in 'speed': 3 m/s against 4 m/s".
std::string divergenceText(const Divergence& divergence);
/// Every way in which a comparison is not the same, a phrase each.
Texts differencesOf(const Reference& reference);

} // namespace shakedown
