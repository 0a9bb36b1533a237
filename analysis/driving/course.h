#pragma once

#include "analysis/driving/lap.h"
#include "analysis/driving/ways.h"

namespace shakedown::driving {

/// Where a track is driven.
struct Course {
    /// The lap goes through the track's lap points, if any. Otherwise it is the road's longest loop, if that passes
    /// near most of the road. Throws `InputError` for a lap point where no car can drive.
    Course(const containment::Ground& ground, const glm::vec3& startPoint, const TrackInput& track, bool reversed);

    Ways ways;
    glm::vec3 start{};
    std::optional<Lap> lap; ///< A closed lap begins near `start`.
};

} // namespace shakedown::driving
