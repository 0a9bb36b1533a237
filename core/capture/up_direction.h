#pragma once

#include "core/geometry/space.h"

#include <span>

namespace shakedown {

struct UpDirection {
    UpAxis up = UpAxis::Y;
    bool isSignShown = false; ///< Things stand on one side of the ground. Bare terrain looks the same from below.
};

/// The axis is the one across which the scan has its largest smooth sheet, which is the ground. The sign is the side
/// of that sheet on which things stand. `usual` holds unless the points speak against it `margin` times as strongly as
/// for it. `metres` is the length of their unit.
UpDirection findUpDirection(std::span<const glm::vec3> points, double metres, UpAxis usual, double margin);

} // namespace shakedown
