// Coordinate reference systems of scans. The PROJ library knows the systems and their units.
#pragma once

#include <glm/glm.hpp>

#include <functional>
#include <optional>
#include <string>

namespace shakedown {

struct CoordinateSystem {
    enum class Kind { Unknown, Flat, Geographic, Geocentric };
    Kind kind = Kind::Unknown;
    std::string name;
    std::string definition; ///< The horizontal part of the system, in a form that PROJ reads.
    double levelUnit = 0;   ///< Metres per horizontal unit; 0 if not given, or if x and y are angles.
    double heightUnit = 0;  ///< Metres per unit of height; 0 if not given.

    /// Parses an EPSG code such as `EPSG:2992` or `EPSG:26910+6360`, or WKT in any dialect. Returns nothing if PROJ
    /// cannot read the text.
    static std::optional<CoordinateSystem> from(const std::string& text);

    /// Fills in from `other` whatever this system leaves unspecified.
    void completeWith(const CoordinateSystem& other);
};

/// Metres in the unit of length with that EPSG code; 0 for any other code.
double metresInUnit(int epsgCode);

/// Converts a system's coordinates near one location to true lengths on the ground.
struct LocalFrame {
    /// Maps a point on the globe (longitude first) to metres east and north, and height. Empty for a flat system.
    std::function<glm::dvec3(const glm::dvec3&)> flatten;
    glm::dvec2 origin{}; ///< Longitude and latitude that `flatten` measures from, in degrees.
    double mapScale = 1; ///< Length on a Mercator map divided by length on the ground.
};
/// Returns nothing if `near` is not a valid position in `system`.
std::optional<LocalFrame> localFrameOf(const CoordinateSystem& system, const glm::dvec3& near);

} // namespace shakedown
