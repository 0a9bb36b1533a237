// What a scan's numbers mean. PROJ knows the systems and their units.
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
    std::string definition; ///< Of its level part, as PROJ reads it.
    double levelUnit = 0;   ///< m; 0 if it does not say, or if x and y are angles.
    double heightUnit = 0;  ///< m; 0 if it does not say.

    /// From an EPSG code such as `EPSG:2992` or `EPSG:26910+6360`, or from WKT in any dialect. None if PROJ cannot read
    /// it.
    static std::optional<CoordinateSystem> from(const std::string& text);

    /// Takes from `other` whatever this leaves open.
    void completeWith(const CoordinateSystem& other);
};

/// Metres in the unit of length with that EPSG code; 0 for any other code.
double metresInUnit(int epsgCode);

/// How the points of a system near one place become lengths on the ground.
struct LocalFrame {
    /// For points on the globe, with longitude first: gives metres east and north, and the height. Otherwise empty.
    std::function<glm::dvec3(const glm::dvec3&)> flatten;
    glm::dvec2 origin{}; ///< ° of longitude and latitude that `flatten` measures from.
    double mapScale = 1; ///< A length on a Mercator map, over that on the ground.
};
/// None if `near` is no place in that system.
std::optional<LocalFrame> localFrameOf(const CoordinateSystem& system, const glm::dvec3& near);

} // namespace shakedown
