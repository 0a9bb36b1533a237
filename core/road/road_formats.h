#pragma once

#include "core/road/road_points.h"

// The readers behind `readRoad`. Each fills in `points`, and `width` and `notices` where it has them.
namespace shakedown {

RoadPoints readGpxRoad(std::string_view text, const std::string& file, const std::string& route);
RoadPoints readCsvRoad(std::string_view text, const std::string& file, UpAxis up);

/// How likely a CSV file is to be a road, judged from its start.
enum class RoadClaim {
    None,
    Possible, ///< Bare numbers, or coordinates and little else.
    Certain,  ///< The column names are ones that only a road has.
};
RoadClaim roadClaimOf(std::string_view text);

/// Converts points from (longitude°, height, latitude°) to metres, with X east and Z south.
void projectFromGlobe(std::vector<glm::dvec3>& points);
/// Throws `InputError` if the latitude or longitude is out of range.
void requireOnGlobe(double latitude, double longitude, const SourceLocation& location);

} // namespace shakedown
