#pragma once

#include "runner/formulas/run_scope.h"

namespace shakedown {

// The channels and metrics that a scene derives by formula.

/// Adds the scene's channels to `run`, which is a copy of `simulated`. Broken formulas are left out.
void addChannels(const Setup& setup, RunScope& scope, const Run& simulated, Run& run);
/// Adds the scene's metrics to `run`. With `brokenToo`, a broken formula gives a missing value.
void addMetrics(const Setup& setup, RunScope& scope, bool brokenToo, Run& run);
/// A copy of `simulated` with the scene's channels and metrics. Broken formulas are left out.
Run withFormulas(const Setup& setup, const Run& simulated);

} // namespace shakedown
