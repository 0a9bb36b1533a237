#pragma once

#include "analysis/containment/audit.h"

namespace shakedown::containment {

/// A subset of a ground's samples, round which an outline or a wall can be drawn.
class Enclosure {
public:
    Enclosure(Ground& whole, const std::vector<SampleId>& samples);

    Ground& ground;
    [[nodiscard]] bool holds(SampleId id) const { return id < m_holds.size() && m_holds[id]; }

    /// Calls `visit(id)` for each enclosed sample within `cells` cells of `point`, along x and z.
    template <class Visit>
    void forSamplesNear(glm::vec2 point, int cells, Visit visit) const {
        for (int z = -cells; z <= cells; ++z)
            for (int x = -cells; x <= cells; ++x)
                for (const SampleId id : ground.samplesIn(ground.columnAt(point + glm::vec2(x, z) * ground.cell)))
                    if (holds(id))
                        visit(id);
    }

private:
    std::vector<bool> m_holds;
};

/// The part of the allowed region that a seal keeps: ground that a car crosses both ways with a margin, joined to the
/// start by paths too wide for any grid to miss. Ground that is climbable only on some grids is left out.
std::vector<SampleId> sureGroundOf(Audit& audit);

} // namespace shakedown::containment
