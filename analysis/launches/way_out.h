#pragma once

#include "analysis/launches/result.h"

namespace shakedown::launches {

/// Works out where, how and why a car left. Uses only the car's centre at each step, so it serves for any car.
/// `escapedAt` is the first step at which the car is outside the allowed region by more than the slack.
Escape wayOutOf(const ProvingGround& ground, const std::vector<glm::vec3>& path, std::size_t escapedAt);

/// `Escape::leak` for a car whose last point inside was `at`.
int leakAt(const ProvingGround& ground, const glm::vec3& at);

} // namespace shakedown::launches
