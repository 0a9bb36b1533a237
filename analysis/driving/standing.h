#pragma once

#include "analysis/containment/collision.h"
#include "analysis/driving/car.h"

namespace shakedown::driving {

/// Under each wheel, at the height of `point`.
std::array<glm::vec3, 4> feetAt(const CarSpec& car, const glm::vec3& point, glm::vec2 heading);
/// At rest on those.
Pose poseOn(const std::array<glm::vec3, 4>& feet, const CarSpec& car);
/// The height of the drivable ground that is nearest to the point's own, within `reach`.
std::optional<float> groundNear(const containment::Collision& track, const glm::vec3& point, float reach);
/// A car at rest on the ground near `point`, facing `heading` on the level. None if a wheel has no ground there, or
/// its body has no room.
std::optional<Pose> standingPose(const containment::Collision& track, const CarSpec& car, const glm::vec3& point,
                                 glm::vec2 heading);
/// Whether its body would touch nothing.
bool hasRoom(const containment::Collision& track, const CarSpec& car, const Pose& pose);

/// `direction` turned to the right, as seen from above.
glm::vec2 turnedBy(glm::vec2 direction, double degrees);

} // namespace shakedown::driving
