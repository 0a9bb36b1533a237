#pragma once

#include <glm/glm.hpp>

#include <algorithm>

namespace shakedown::particles {

struct Material {
    double restitution = 0;
    double friction = 0;
    double leastBounce = 0; ///< m/s; a slower impact does not bounce.
};

/// How much of an overlap to undo in one step; `velocity` and `normal` are as in `bounceImpulse`. A body's links turn a
/// particle's move into speed, so undoing a deep overlap at once would throw the body away.
inline double overlapToUndo(double depth, const glm::dvec3& velocity, const glm::dvec3& normal, double seconds) {
    constexpr double fastestEscape = 2; // m/s
    return std::min(depth, std::max(fastestEscape - glm::dot(velocity, normal), 0.0) * seconds);
}

/// The impulse on the first of two touching objects. `velocity` is the first's relative to the second, `normal` points
/// at the first, and `mobility` is the sum of their inverse masses. The second may be a body or any surface.
inline glm::dvec3 bounceImpulse(const glm::dvec3& velocity, const glm::dvec3& normal, double mobility,
                                const Material& material) {
    const double closing = -glm::dot(velocity, normal);
    if (!(closing > 0))
        return {};
    const double pressed = closing * (closing > material.leastBounce ? 1 + material.restitution : 1);
    const glm::dvec3 sliding = velocity + normal * closing;
    const double rubbed = std::min(material.friction * pressed / std::max(glm::length(sliding), 1e-12), 1.0);
    return (normal * pressed - sliding * rubbed) / mobility;
}

} // namespace shakedown::particles
