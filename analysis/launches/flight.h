#pragma once

#include "analysis/launches/result.h"

namespace shakedown::launches {

/// Called with a launch's first state, and then with each step's state and the controls that led to it.
using Onlooker = std::function<void(const driving::CarState&, const driving::Controls&)>;

/// Runs one launch with the net off, then has the car try to drive away, and says how it ended.
Result fly(const ProvingGround& ground, const Plan& plan, int number, driving::Car& car, const Onlooker& onlooker = {});

} // namespace shakedown::launches
