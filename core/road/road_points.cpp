#include "core/road/road_points.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "core/road/road_formats.h"

#include <algorithm>
#include <utility>

namespace shakedown {
namespace {

constexpr double samePlace = 0.001; // m
constexpr double closingGap = 1;    // m
constexpr double highest = 1e6;     // m

double levelDistance(const glm::dvec3& a, const glm::dvec3& b) {
    return glm::length(glm::dvec2(a.x - b.x, a.z - b.z));
}

void measure(RoadPoints& road, const std::string& file) {
    const glm::dvec3 origin(road.points.front().x, 0, road.points.front().z);
    std::vector<glm::dvec3> kept{road.points.front() - origin};
    road.distances = {0};
    for (const glm::dvec3& point : road.points) {
        if (!(std::abs(point.y) < highest))
            throw InputError({file}, "a height of " + roundedText(point.y) + " m is out of range; check the units");
        if (const double step = levelDistance(point - origin, kept.back()); step >= samePlace) {
            kept.push_back(point - origin);
            road.distances.push_back(road.distances.back() + step);
        }
    }
    if (kept.size() < road.points.size())
        road.notices.push_back(
            {{file},
             "skipped " + counted(road.points.size() - kept.size(), "point") + " at the same place as the one before"});
    road.points = std::move(kept);
}

} // namespace

void requireOnGlobe(double latitude, double longitude, const SourceLocation& location) {
    if (!(std::abs(latitude) <= 90 && std::abs(longitude) <= 360))
        throw InputError(location, "this point has no latitude and longitude in degrees; fix it or remove it");
}

void projectFromGlobe(std::vector<glm::dvec3>& points) {
    constexpr double radiansPerDegree = portable::pi / 180;
    constexpr double metresPerDegree = 6'371'000 * radiansPerDegree;
    // Project each step at its own latitude, so that lengths stay correct on a long road and across the date line.
    glm::dvec3 before = points.empty() ? glm::dvec3() : points.front();
    glm::dvec3 place{};
    for (glm::dvec3& point : points) {
        const double shrink = portable::cos((point.z + before.z) / 2 * radiansPerDegree);
        place.x += std::remainder(point.x - before.x, 360.0) * metresPerDegree * shrink;
        place.z -= (point.z - before.z) * metresPerDegree;
        place.y = point.y;
        before = std::exchange(point, place);
    }
}

RoadPoints readRoad(std::string_view bytes, const std::string& file, const RoadOptions& options) {
    const std::string text = decodeText(bytes, file, options.encoding);
    const bool gpx = extensionOf(file) == ".gpx" || trimmed(text).starts_with('<');
    RoadPoints road = gpx ? readGpxRoad(text, file, options.route) : readCsvRoad(text, file, options.up);
    noteUndecodedBytes(text, file, road.notices);
    if (road.points.size() < 2)
        throw InputError({file, 1}, "a road needs at least two points with heights, and this has " +
                                        std::to_string(road.points.size()));
    measure(road, file);
    if (!(road.length() >= limits::roadShortest && road.length() <= limits::roadLongest))
        throw InputError({file}, "the road is " + roundedText(road.length()) + " m long, and must be from " +
                                     exactText(limits::roadShortest) + " to " + exactText(limits::roadLongest) +
                                     " m; check the units, or cut it");
    road.closed = glm::distance(road.points.front(), road.points.back()) < closingGap;
    return road;
}

} // namespace shakedown
