#pragma once

#include "analysis/containment/audit.h"
#include "core/run/simulation.h"

namespace shakedown::containment {

/// Findings for the leaks, then the traps, then the walls that face away. Each has a `spot`.
std::vector<Finding> findingsOf(const Audit& audit);

/// Sends the metrics and tables to `sink`. If `audit` is null, the metrics are missing and the tables empty.
void reportFigures(const Audit* audit, Sink& sink);

} // namespace shakedown::containment
