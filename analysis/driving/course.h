#pragma once

#include "analysis/driving/lap.h"
#include "analysis/driving/ways.h"

namespace shakedown::driving {

/// Where a track is driven.
struct Course {
    /// The lap goes through the track's own points, if it has any. Otherwise it is the longest loop of the road, if
    /// that passes near most of it. Refuses a point where no car can drive.
    Course(const containment::Ground& ground, const glm::vec3& startPoint, const TrackInput& track, bool reversed);

    Ways ways;
    glm::vec3 start{};
    std::optional<Lap> lap; ///< One that is closed begins by the start.
};

} // namespace shakedown::driving
