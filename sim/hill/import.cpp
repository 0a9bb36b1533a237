#include "sim/hill/road.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace shakedown::hill {
namespace {

constexpr double planSmoothing = 20; // m; a GPS track's corners would otherwise be too sharp to steer round.
constexpr int planSamples = 20;
constexpr double sharpestBend = 0.25; // 1/m

RoadPoints reversed(RoadPoints road) {
    const double length = road.length();
    std::ranges::reverse(road.points);
    std::ranges::reverse(road.distances);
    for (double& distance : road.distances)
        distance = length - distance;
    return road;
}

/// The road's point at `distance`. Past its ends a closed road wraps round, and an open road is mirrored through its
/// end point, so that averaging does not change a steady slope.
glm::dvec3 pointAt(const RoadPoints& road, double distance) {
    const double length = road.length();
    if (distance < 0 || distance > length) {
        const double wrapped = std::clamp(distance - length * std::floor(distance / length), 0.0, length);
        if (road.closed)
            return pointAt(road, wrapped) + (road.points.back() - road.points.front()) * std::floor(distance / length);
        const double end = distance < 0 ? 0 : length;
        return 2.0 * pointAt(road, end) - pointAt(road, 2 * end - distance);
    }
    const auto after = std::upper_bound(road.distances.begin() + 1, road.distances.end() - 1, distance);
    const auto i = static_cast<std::size_t>(after - road.distances.begin());
    const double share = (distance - road.distances[i - 1]) / (road.distances[i] - road.distances[i - 1]);
    return road.points[i - 1] + (road.points[i] - road.points[i - 1]) * share;
}

/// The slope of heights averaged over a window is the slope of the chord across that window.
Numbers averagedGrades(const RoadPoints& road, double window, double spacing, std::size_t count) {
    const double width = std::max(window, 0.001);
    Numbers grades(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double at = static_cast<double>(i) * spacing;
        grades[i] = (pointAt(road, at + width / 2).y - pointAt(road, at - width / 2).y) / width;
    }
    return grades;
}

glm::dvec2 averagedPlace(const RoadPoints& road, double distance) {
    glm::dvec3 sum{};
    for (int i = 0; i < planSamples; ++i)
        sum += pointAt(road, distance + planSmoothing * ((i + 0.5) / planSamples - 0.5));
    return glm::dvec2(sum.x, sum.z) / static_cast<double>(planSamples);
}

/// Approximates the turn angle by 2 tan(angle / 2), which is close for any bend that a cart can take.
double curvatureBetween(glm::dvec2 before, glm::dvec2 after) {
    const double straightness = glm::length(before) * glm::length(after) + glm::dot(before, after);
    const double turn = 2 * (before.x * after.y - before.y * after.x) / std::max(straightness, 1e-9);
    return std::clamp(turn / roadSpacing, -sharpestBend, sharpestBend);
}

} // namespace

Road importRoad(const RoadPoints& points, const RoadParameters& parameters) {
    const RoadPoints line = parameters.reverse ? reversed(points) : points;
    const double halfWidth = (line.width > 0 ? std::clamp(line.width, 3.0, 40.0) : parameters.width) / 2;
    Road road{line.length(), halfWidth, halfWidth + parameters.verge};
    road.grades = averagedGrades(line, parameters.smoothing, roadSpacing, roadSampleCount(road.length));
    road.surveyGrades = averagedGrades(line, parameters.smoothing, surveySpacing,
                                       static_cast<std::size_t>(road.length / surveySpacing) + 1);
    for (std::size_t i = 1; i < line.points.size(); ++i) {
        const double from = line.distances[i - 1];
        const double to = line.distances[i];
        road.rawSteps.push_back({from, to, (line.points[i].y - line.points[i - 1].y) / (to - from)});
    }

    std::vector<glm::dvec2> plan;
    glm::dvec2 before = averagedPlace(line, -roadSpacing);
    glm::dvec2 here = averagedPlace(line, 0);
    for (std::size_t i = 0; i < road.grades.size(); ++i) {
        const glm::dvec2 after = averagedPlace(line, static_cast<double>(i + 1) * roadSpacing);
        plan.push_back(here);
        road.curvatures.push_back(curvatureBetween(here - before, after - here));
        before = std::exchange(here, after);
    }
    raiseRoad(road, plan, line.points.front().y);
    return road;
}

} // namespace shakedown::hill
