#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <functional>
#include <span>

// One step of a position-based solver, as plain data.
namespace shakedown {

/// Keeps two particles a distance apart.
struct Link {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    double length = 0;      ///< m
    double compliance = 0;  ///< m/N where masses are kilograms; 0 is rigid.
    bool isMinimum = false; ///< If true, the particles may be further apart than `length`.
};

/// A force on one particle, whose effect the game wants to measure.
struct ParticlePush {
    std::uint32_t particle = 0;
    glm::dvec3 acceleration{}; ///< m/s²
};

struct ParticleStep {
    /// Moves positions onto the constraints as the game's own solver would, calling `afterPass`, if there is one, after
    /// each pass.
    using Solve = std::function<void(std::span<glm::dvec3> positions, const std::function<void()>& afterPass)>;

    std::span<const glm::dvec3> positions; ///< At the start of the step.
    std::span<const glm::dvec3> coasted;   ///< Positions after the step, with no push and no constraints.
    std::span<const double> inverseMasses; ///< 0 means that the particle is pinned.
    std::span<const Link> links;
    ParticlePush push;
    double seconds = 0;
    Solve solve;
};

} // namespace shakedown
