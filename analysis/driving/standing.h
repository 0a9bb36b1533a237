#pragma once

#include "analysis/containment/collision.h"
#include "analysis/driving/car.h"

namespace shakedown::driving {

/// The point under each wheel of a car at `point`, at the height of `point`.
std::array<glm::vec3, 4> feetAt(const CarSpec& car, const glm::vec3& point, glm::vec2 heading);
/// The pose of a car that rests with its wheels on `feet`.
Pose poseOn(const std::array<glm::vec3, 4>& feet, const CarSpec& car);
/// Height of the drivable ground over or under `point` that is nearest to it, within `reach` vertically.
std::optional<float> groundNear(const containment::Collision& track, const glm::vec3& point, float reach);
/// The pose of a car at rest on the ground near `point`, facing `heading`. None if a wheel has no ground there, or the
/// body has no room.
std::optional<Pose> standingPose(const containment::Collision& track, const CarSpec& car, const glm::vec3& point,
                                 glm::vec2 heading);
/// Whether the car's body would touch nothing at `pose`.
bool hasRoom(const containment::Collision& track, const CarSpec& car, const Pose& pose);

/// `direction` turned to the right, as seen from above.
glm::vec2 turnedBy(glm::vec2 direction, double degrees);

} // namespace shakedown::driving
