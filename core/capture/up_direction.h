#pragma once

#include "core/geometry/space.h"

#include <span>

namespace shakedown {

struct UpDirection {
    UpAxis up = UpAxis::Y;
    bool isSignShown = false; ///< True if objects stand on one side of the ground. Bare terrain does not show its sign.
};

/// Guesses which way is up. The axis is the one normal to the scan's largest smooth sheet, which is the ground. The
/// sign is the side of that sheet on which objects stand. Returns `usual` unless the evidence against it is `margin`
/// times the evidence for it. `metres` is the length of the points' unit.
UpDirection findUpDirection(std::span<const glm::vec3> points, double metres, UpAxis usual, double margin);

} // namespace shakedown
