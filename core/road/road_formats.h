#pragma once

#include "core/road/road_points.h"

// The readers behind `readRoad`. Each fills in `points`, and `width` and `notices` where it has them.
namespace shakedown {

RoadPoints readGpxRoad(std::string_view text, const std::string& file, const std::string& route);
RoadPoints readCsvRoad(std::string_view text, const std::string& file, UpAxis up);

/// How surely the start of a CSV file is a road's.
enum class RoadClaim {
    None,
    Possible, ///< Bare numbers, or coordinates and little else.
    Certain,  ///< Its columns are named as only a road's are.
};
RoadClaim roadClaimOf(std::string_view text);

/// Turns points of (longitude°, height, latitude°) into metres: X east, Z south.
void projectFromGlobe(std::vector<glm::dvec3>& points);
/// Refuses a latitude or longitude that is not on the globe.
void requireOnGlobe(double latitude, double longitude, const SourceLocation& place);

} // namespace shakedown
