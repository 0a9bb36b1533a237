#pragma once

#include "analysis/containment/faults.h"

namespace shakedown::containment {

/// The static audit of one mesh, from one start.
class Audit {
public:
    /// Refuses a start that has no ground or no room, and a reach that is past the limit.
    Audit(const Collision& collision, const ReachRules& rules, const glm::dvec3& start,
          const SourceLocation& startPlace, const std::stop_token& stop);

    Ground ground;
    Reach reach{ground};
    Regions regions;
    Faults faults;
    double reachableArea = 0; ///< m² of the car's centre, on all levels, as are the rest.
    double allowedArea = 0;
    double reachedRoadArea = 0;
    double roadArea = 0; ///< Of the allowed.
};

} // namespace shakedown::containment
