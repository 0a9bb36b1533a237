#pragma once

#include "analysis/launches/tally.h"

#include <span>

namespace shakedown::launches {

/// The results of `earlier` that a run of `numbers` on `ground` would give again: those that start alike, and pass no
/// triangle or allowed cell that differs. Both grounds must have the same car, rules and rate, and a car that feels
/// only what it touches.
Results resultsStillTrue(const Tally& earlier, const ProvingGround& ground, const Plan& plan,
                         std::span<const int> numbers);

} // namespace shakedown::launches
