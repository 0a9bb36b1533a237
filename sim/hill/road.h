#pragma once

#include "analysis/profile/creases.h"
#include "core/geometry/path.h"
#include "core/road/road_points.h"
#include "sim/hill/parameters.h"

#include <algorithm>
#include <memory>

namespace shakedown::hill {

constexpr double roadSpacing = 2;     ///< m between the samples that carts drive on.
constexpr double surveySpacing = 0.5; ///< m between the samples that are searched for stalls.

/// The road data shared by the carts, the speed planner, the stall audit and the drawing.
struct Road {
    double length = 0;    ///< m
    double halfWidth = 0; ///< m of tarmac on each side of the centre.
    double fence = 0;     ///< m from the centre.
    Numbers grades;       ///< Every `roadSpacing`; negative downhill.
    Numbers curvatures;   ///< Every `roadSpacing`, in 1/m; positive to the right.
    Numbers surveyGrades; ///< Every `surveySpacing`.
    Numbers surveyHeights;
    std::vector<GradeStep> rawSteps; ///< The grades before any smoothing.
    std::shared_ptr<const Path> path;
};

/// Interpolates linearly between samples that are `roadSpacing` apart. Past an end, returns the end sample.
inline double alongRoad(const Numbers& samples, double distance) {
    const auto last = static_cast<double>(samples.size() - 1);
    const double place = distance > 0 ? std::min(distance / roadSpacing, last) : 0;
    const double below = std::min(static_cast<double>(static_cast<std::int64_t>(place)), last - 1);
    const auto index = static_cast<std::size_t>(static_cast<std::int64_t>(below));
    return samples[index] + (samples[index + 1] - samples[index]) * (place - below);
}

/// Generates a road. Seed 0 follows the parameters exactly; any other seed varies the base grades and the crests'
/// offset at random.
Road generateRoad(const RoadParameters& parameters, std::uint64_t seed);
/// Builds a road from the points of a road file. The grade ceiling does not apply.
Road importRoad(const RoadPoints& points, const RoadParameters& parameters);

/// How many samples reach from 0 to `length` or just past it.
std::size_t roadSampleCount(double length);
/// Fills in the heights and the path from the grades and the `plan`, which has X and Z every `roadSpacing`.
void raiseRoad(Road& road, const std::vector<glm::dvec2>& plan, double startHeight);

} // namespace shakedown::hill
