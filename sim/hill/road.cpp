#include "sim/hill/road.h"

#include <cmath>

namespace shakedown::hill {

std::size_t roadSampleCount(double length) {
    return static_cast<std::size_t>(std::ceil(length / roadSpacing)) + 1;
}

void raiseRoad(Road& road, const std::vector<glm::dvec2>& plan, double startHeight) {
    road.surveyHeights = {startHeight};
    for (std::size_t i = 1; i < road.surveyGrades.size(); ++i)
        road.surveyHeights.push_back(road.surveyHeights.back() +
                                     (road.surveyGrades[i - 1] + road.surveyGrades[i]) / 2 * surveySpacing);

    Path path{.spacing = roadSpacing, .halfWidth = road.halfWidth};
    constexpr auto surveysPerSample = static_cast<std::size_t>(roadSpacing / surveySpacing);
    for (std::size_t i = 0; i < plan.size(); ++i) {
        const double height = road.surveyHeights[std::min(i * surveysPerSample, road.surveyHeights.size() - 1)];
        path.points.emplace_back(plan[i].x, height - startHeight, plan[i].y);
    }
    road.path = std::make_shared<const Path>(std::move(path));
}

} // namespace shakedown::hill
