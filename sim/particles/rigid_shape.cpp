#include "sim/particles/rigid_shape.h"

namespace shakedown::particles {

RigidShape::RigidShape(std::vector<Member> members) : m_members(std::move(members)) {
    double mass = 0;
    glm::dvec3 moment{};
    for (const Member& member : m_members) {
        mass += member.mass;
        moment += member.position * member.mass;
    }
    glm::dmat3 inertia(0);
    for (auto& [particle, arm, share] : m_members) {
        arm -= moment / mass;
        share /= mass;
        inertia += (glm::dmat3(glm::dot(arm, arm)) - glm::outerProduct(arm, arm)) * share;
    }
    m_inverseInertia = glm::inverse(inertia);
}

void RigidShape::restore(glm::dquat& turn, State& state) const {
    if (m_members.empty())
        return;
    const glm::dmat3 before = glm::mat3_cast(turn);
    glm::dvec3 centre{};
    glm::dvec3 twist{}; // The mass-weighted arms sum to zero, so this is the same about any point.
    for (const auto& [particle, arm, share] : m_members) {
        centre += state.positions[particle] * share;
        twist += glm::cross(arm, state.positions[particle] * before) * share;
    }
    turn = glm::normalize(turn * glm::dquat(1, m_inverseInertia * twist / 2.0));
    const glm::dmat3 after = glm::mat3_cast(turn);
    for (const Member& member : m_members)
        state.positions[member.particle] = centre + after * member.position;
}

} // namespace shakedown::particles
