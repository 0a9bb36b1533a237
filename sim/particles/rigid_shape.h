#pragma once

#include "sim/particles/solver.h"

#include <glm/gtc/quaternion.hpp>

#include <vector>

namespace shakedown::particles {

/// Holds particles in a rigid shape. Links between every pair would do so too, but a hard impact can turn such a frame
/// inside out, and its links then fight each other for ever and push the body along.
class RigidShape {
public:
    struct Member {
        std::uint32_t particle = 0;
        glm::dvec3 position{};
        double mass = 0;
    };

    /// An empty shape, which holds no particles.
    RigidShape() = default;
    /// The members must not all lie on one line.
    explicit RigidShape(std::vector<Member> members);

    /// Moves the particles to the nearest pose of the shape, which keeps their momentum. Updates `turn`, the rotation
    /// from the members' original positions, which must be at most one step old.
    void restore(glm::dquat& turn, State& state) const;
    [[nodiscard]] std::size_t size() const { return m_members.size(); }

private:
    std::vector<Member> m_members; ///< Positions are relative to the centre of mass, and masses sum to 1.
    glm::dmat3 m_inverseInertia{};
};

} // namespace shakedown::particles
