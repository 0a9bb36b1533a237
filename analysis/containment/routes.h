#pragma once

#include "analysis/containment/reach.h"

namespace shakedown::containment {

/// The ways from one sample to all that are inside. They keep to the road, and away from walls, where they can.
class Routes {
public:
    Routes(const Reach& reach, SampleId start);

    /// Straightened where the car has room.
    [[nodiscard]] std::vector<glm::vec3> to(SampleId id) const;
    /// Grows with the length of the way, for telling which of two is nearer.
    [[nodiscard]] std::uint32_t costTo(SampleId id) const { return m_costs[id]; }

private:
    [[nodiscard]] bool isStraightBetween(SampleId from, SampleId to) const;

    const Ground& m_ground;
    std::vector<SampleId> m_before;
    std::vector<std::uint32_t> m_costs;
};

/// m
double lengthOf(const std::vector<glm::vec3>& route);

} // namespace shakedown::containment
