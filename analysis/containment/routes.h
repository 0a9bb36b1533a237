#pragma once

#include "analysis/containment/reach.h"

namespace shakedown::containment {

/// Routes from one sample to every `Inside` sample. They keep to the road, and away from walls, where they can.
class Routes {
public:
    Routes(const Reach& reach, SampleId start);

    /// The route to `id`, straightened where the car has room.
    [[nodiscard]] std::vector<glm::vec3> to(SampleId id) const;
    /// Cost of the route to `id`. It grows with length, and serves to tell which of two samples is nearer.
    [[nodiscard]] std::uint32_t costTo(SampleId id) const { return m_costs[id]; }

private:
    [[nodiscard]] bool isStraightBetween(SampleId from, SampleId to) const;

    const Ground& m_ground;
    std::vector<SampleId> m_before;
    std::vector<std::uint32_t> m_costs;
};

/// Length of a route, in metres.
double lengthOf(const std::vector<glm::vec3>& route);

} // namespace shakedown::containment
