#pragma once

#include "analysis/launches/result.h"

namespace shakedown::launches {

/// Where, how and why a car left, from its centre at each step alone, so that it serves for any car. `escapedAt` is
/// the first step that is past the slack.
Escape wayOutOf(const ProvingGround& ground, const std::vector<glm::vec3>& path, std::size_t escapedAt);

} // namespace shakedown::launches
