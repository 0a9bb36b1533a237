#include "sim/slide/rider.h"

#include "core/base/portable_math.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace shakedown::slide {
namespace {

// Joints have no friction, so a rider who has almost stopped gets drag instead, or it would twitch for ever.
constexpr double slowSpeed = 0.5;    // m/s
constexpr double settlesAfter = 0.3; // s
constexpr double settlingDrag = 25;  // 1/s

glm::dvec3 meanByMass(const Kind& kind, const std::vector<glm::dvec3>& positions) {
    glm::dvec3 sum{};
    double mass = 0;
    for (std::size_t i = 0; i < kind.ownParticles(); ++i) {
        sum += positions[i] * kind.particles[i].mass;
        mass += kind.particles[i].mass;
    }
    return sum / mass;
}

void boundBody(Rider& rider) {
    rider.bounds = {glm::dvec3(unbounded), glm::dvec3(-unbounded)};
    for (std::size_t i = 0; i < rider.body.positions.size(); ++i) {
        const double radius = rider.kind().particles[i].radius;
        rider.bounds = {glm::min(rider.bounds.low, rider.body.positions[i] - radius),
                        glm::max(rider.bounds.high, rider.body.positions[i] + radius)};
    }
}

} // namespace

glm::dvec3 Rider::centre() const {
    return meanByMass(kind(), body.positions);
}

glm::dvec3 Rider::velocity(double seconds) const {
    return (centre() - meanByMass(kind(), body.previous)) / seconds;
}

Rider standingRider(KindNumber number, const glm::dvec3& feet, double yaw) {
    Rider rider{number};
    const glm::dvec3 ahead(portable::cos(yaw), 0, portable::sin(yaw));
    const glm::dmat3 turn(ahead, {0, 1, 0}, {-ahead.z, 0, ahead.x});
    for (const Kind::Particle& particle : rider.kind().particles)
        rider.body.add(feet + turn * particle.position, 1 / particle.mass);
    rider.turn = rider.observedTurn = glm::quat_cast(turn);
    rider.hasHat = rider.kind().hat.has_value();

    rider.stillAt = rider.body.positions;
    boundBody(rider);
    return rider;
}

void shove(const glm::dvec3& velocity, double height, double seconds, Rider& rider) {
    const Kind& kind = rider.kind();
    const glm::dvec3 centre = rider.centre();
    double mass = 0;
    double inertia = 0; // About the horizontal axis at right angles to the shove.
    for (std::size_t i = 0; i < kind.ownParticles(); ++i) {
        const glm::dvec3 arm = (rider.body.positions[i] - centre) * glm::dvec3(1, 1, 0);
        const Kind::Particle& particle = kind.particles[i];
        mass += particle.mass;
        inertia += particle.mass * glm::dot(arm, arm);
    }
    const glm::dvec3 lever(0, glm::mix(rider.bounds.low.y, rider.bounds.high.y, height) - centre.y, 0);
    const glm::dvec3 spin = kind.particles.size() > 1 ? glm::cross(lever, velocity) * mass / inertia : glm::dvec3();
    for (std::size_t i = 0; i < kind.particles.size(); ++i)
        rider.body.previous[i] -= (velocity + glm::cross(spin, rider.body.positions[i] - centre)) * seconds;
}

std::size_t stepBody(double gravity, double poseCompliance, double hatGrip, double seconds, Rider& rider) {
    const Kind& kind = rider.kind();
    particles::fall({0, -gravity, 0}, rider.slowFor > settlesAfter ? settlingDrag : 0, seconds, rider.body);
    std::span<const Link> pose = rider.rigidity > 0 ? kind.pose : std::span<const Link>();
    if (kind.hat && !rider.hasHat && !pose.empty())
        pose = pose.first(pose.size() - 1);
    if (!pose.empty())
        particles::relaxOnce(pose, poseCompliance / (rider.rigidity * rider.rigidity), seconds, rider.body);
    kind.trunk.restore(rider.turn, rider.body);
    particles::relaxOnce(kind.bones, 0, seconds, rider.body);
    if (kind.hat && rider.hasHat)
        rider.hasHat = particles::relaxOnce({&*kind.hat, 1}, 1e-4, seconds, rider.body) <= hatGrip;
    return pose.size() + kind.trunk.size() + kind.bones.size() + (rider.hasHat ? 1 : 0);
}

void observe(double frameSeconds, Rider& rider) {
    constexpr double stillWithin = 0.04; // m
    boundBody(rider);

    const glm::dquat step = rider.turn * glm::conjugate(std::exchange(rider.observedTurn, rider.turn));
    const glm::dvec3 axis(step.x, step.y, step.z);
    if (const double sine = glm::length(axis); sine > 1e-12)
        rider.rotation += axis * (2 * portable::atan2(sine, step.w) / sine);
    const auto staysNear = [](const glm::dvec3& a, const glm::dvec3& b) { return glm::distance(a, b) < stillWithin; };
    if (std::ranges::equal(rider.body.positions, rider.stillAt, staysNear)) {
        rider.stillFor += frameSeconds;
    } else {
        rider.stillAt = rider.body.positions;
        rider.stillFor = 0;
    }
    rider.offLatticeFor += frameSeconds;
    const glm::dvec3 centre = rider.centre();
    const bool slow = glm::distance(std::exchange(rider.lastCentre, centre), centre) < slowSpeed * frameSeconds &&
                      rider.offLatticeFor > settlesAfter &&
                      !std::isnan(std::fmin(rider.ride.touchedSlideAt, rider.ride.landedAt));
    rider.slowFor = slow ? rider.slowFor + frameSeconds : 0;
}

} // namespace shakedown::slide
