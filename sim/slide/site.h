#pragma once

#include "sim/particles/solver.h"
#include "sim/slide/parameters.h"

namespace shakedown::slide {

constexpr double slideLength = 10;  ///< m
constexpr double halfWidth = 1.2;   ///< m from the centre line to the middle of a rail.
constexpr double railHeight = 0.3;  ///< m from the bed up to the middle of a rail.
constexpr double railRadius = 0.28; ///< m

/// Positions of the slide and its surroundings. The slide starts under the door at x = 0, and runs down towards +x. In
/// the slide's own coordinates, x is down the slope, y is along its rest normal, and z is the world's z.
struct Site {
    explicit Site(const WorldParameters& parameters);

    [[nodiscard]] glm::dvec3 turnedToWorld(const glm::dvec3& own) const {
        return downhill * own.x + normal * own.y + glm::dvec3(0, 0, own.z);
    }
    [[nodiscard]] glm::dvec3 turnedToSlide(const glm::dvec3& world) const {
        return {glm::dot(world, downhill), glm::dot(world, normal), world.z};
    }
    [[nodiscard]] glm::dvec3 toWorld(const glm::dvec3& own) const { return top + turnedToWorld(own); }
    [[nodiscard]] glm::dvec3 toSlide(const glm::dvec3& world) const { return turnedToSlide(world - top); }

    glm::dvec3 downhill{};
    glm::dvec3 normal{};
    glm::dvec3 top{};

    // The run-out is an arc that carries on from the slide's foot.
    double runOutRadius;
    glm::dvec3 runOutCentre{};
    glm::dvec3 runOutEnd{}; ///< Direction of the run-out at its end.
    glm::dvec3 end{};

    particles::Box sill;
    std::array<particles::Box, 2> limousine; ///< The limousine's body and cabin.
};

} // namespace shakedown::slide
