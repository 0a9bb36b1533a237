#include "analysis/driving/standing.h"

#include "core/base/portable_math.h"

namespace shakedown::driving {

std::optional<float> groundNear(const containment::Collision& track, const glm::vec3& point, float reach) {
    constexpr float slack = 0.02F; // m, so that a wheel on a seam has ground.
    std::optional<float> nearest;
    for (const std::uint32_t triangle : track.trianglesIn(onPlan(point) - slack, onPlan(point) + slack)) {
        const std::array<glm::vec3, 3> corners = track.mesh().cornersOf(triangle);
        const auto [from, to] = spanOf(corners, point.z);
        if (!track.face(triangle).drivable || point.x < from - slack || point.x > to + slack)
            continue;
        const float y = corners[0].y + glm::dot(track.face(triangle).slope, onPlan(point - corners[0]));
        if (std::abs(y - point.y) < (nearest ? std::abs(*nearest - point.y) : reach))
            nearest = y;
    }
    return nearest;
}

glm::vec2 turnedBy(glm::vec2 direction, double degrees) {
    const double angle = degrees * portable::pi / 180;
    return glm::dvec2(direction) * portable::cos(angle) + glm::dvec2(-direction.y, direction.x) * portable::sin(angle);
}

bool hasRoom(const containment::Collision& track, const CarSpec& car, const Pose& pose) {
    const Box box = car.boxAt(pose);
    return std::ranges::all_of(
        track.trianglesIn(onPlan(box.centre - box.reach()), onPlan(box.centre + box.reach())),
        [&](std::uint32_t triangle) { return box.isClearOf(track.mesh().cornersOf(triangle), 0); });
}

Pose poseOn(const std::array<glm::vec3, 4>& feet, const CarSpec& car) {
    const glm::vec3 forward = glm::normalize(feet[0] + feet[1] - feet[2] - feet[3]);
    const glm::vec3 up = glm::normalize(glm::cross(feet[1] + feet[3] - feet[0] - feet[2], forward));
    return {(feet[0] + feet[1] + feet[2] + feet[3]) / 4.0F + up * car.rideHeight,
            {forward, up, glm::cross(forward, up)}};
}

std::array<glm::vec3, 4> feetAt(const CarSpec& car, const glm::vec3& point, glm::vec2 heading) {
    std::array<glm::vec3, 4> feet{};
    for (std::size_t wheel = 0; wheel < feet.size(); ++wheel)
        feet.at(wheel) =
            point + atHeight(heading * car.hub(wheel).x + glm::vec2(-heading.y, heading.x) * car.hub(wheel).z, 0);
    return feet;
}

std::optional<Pose> standingPose(const containment::Collision& track, const CarSpec& car, const glm::vec3& point,
                                 glm::vec2 heading) {
    std::array<glm::vec3, 4> feet = feetAt(car, point, heading);
    for (glm::vec3& foot : feet) {
        const std::optional<float> ground = groundNear(track, foot, car.turningRoom());
        if (!ground)
            return std::nullopt;
        foot.y = *ground;
    }
    Pose pose = poseOn(feet, car);
    for (int lift = 0; lift < 4; ++lift, pose.position.y += 0.1F) // Clear a kerb, or a hump between the wheels.
        if (hasRoom(track, car, pose))
            return pose;
    return std::nullopt;
}

} // namespace shakedown::driving
