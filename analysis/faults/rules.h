#pragma once

#include "analysis/faults/fault.h"

namespace shakedown::physics {

/// Applies every rule that needs only one run. A fault that follows from another is left out. The run must have frames.
Faults faultsIn(const Run& run);
/// The faults that come in degrees, down to well under their rules' thresholds. A repair must not leave these.
Faults faintFaultsIn(const Run& run);

/// The kinds of fault that cannot be looked for in this world, and why, as a sentence. Empty if there are none.
std::string unappliedRulesText(const World& world);

} // namespace shakedown::physics
