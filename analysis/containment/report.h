#pragma once

#include "analysis/containment/audit.h"
#include "core/run/source.h"

namespace shakedown::containment {

/// The leaks, then the traps, then the walls that face away; each has a spot.
std::vector<Finding> findingsOf(const Audit& audit);

/// The metrics and the tables. With no audit, the metrics are missing and the tables empty.
void reportFigures(const Audit* audit, Sink& sink);

} // namespace shakedown::containment
