#pragma once

#include "analysis/containment/faults.h"

namespace shakedown::containment {

/// The static audit of one mesh, from one start.
class Audit {
public:
    /// Throws `InputError` if the start has no ground or no room, or if the reachable area is past the size limit.
    Audit(const Collision& collision, const ReachRules& rules, const glm::dvec3& start,
          const SourceLocation& startLocation, const std::stop_token& stop);

    Ground ground;
    Reach reach{ground};
    Regions regions;
    Faults faults;
    double reachableArea = 0; ///< m² that the car's centre can reach, over all levels. The areas below are alike.
    double allowedArea = 0;
    double reachedRoadArea = 0;
    double roadArea = 0; ///< The part of `allowedArea` that is road.
};

} // namespace shakedown::containment
