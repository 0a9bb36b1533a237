#pragma once

#include "sim/particles/solver.h"

#include <glm/gtc/quaternion.hpp>

#include <vector>

namespace shakedown::particles {

/// Holds particles to one shape. Links that brace every pair would do so too, but a hard blow can turn such a frame
/// inside out, and its links then fight for ever and drive it along.
class RigidShape {
public:
    struct Member {
        std::uint32_t particle = 0;
        glm::dvec3 position{};
        double mass = 0;
    };

    /// It holds nothing.
    RigidShape() = default;
    /// They must not all lie in a line.
    explicit RigidShape(std::vector<Member> members);

    /// Moves its particles to the nearest pose of the shape, which keeps their momentum. `turn` is that of the pose
    /// from the positions first given, and must be no more than a step old.
    void restore(glm::dquat& turn, State& state) const;
    [[nodiscard]] std::size_t size() const { return m_members.size(); }

private:
    std::vector<Member> m_members; ///< About their centre, and with a mass of 1 in all.
    glm::dmat3 m_inverseInertia{};
};

} // namespace shakedown::particles
