#pragma once

#include "core/run/run.h"

namespace shakedown {

constexpr auto stageUnit = "µs";

/// A run's costs: each stage of a step and their sum, in `stageUnit`; the whole run and its formulas, in ms; and the
/// mean of each work counter, under its channel's name.
std::vector<Metric> costLinesOf(const Run& run, double evaluationSeconds);

} // namespace shakedown
