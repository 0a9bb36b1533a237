#pragma once

#include "core/base/numbers.h"
#include "core/run/map.h"

#include <glm/glm.hpp>

#include <vector>

namespace shakedown::driving {

/// A line to drive, at even steps. One that is closed leads from its last point to its first.
struct Lap {
    std::vector<glm::vec3> points;
    double spacing = 1; ///< m
    bool closed = false;

    /// Through `line`, a point every 2 m or so.
    static Lap along(std::vector<glm::vec3> line, bool closed);

    [[nodiscard]] double length() const { return spacing * static_cast<double>(points.size() - (closed ? 0 : 1)); }
    /// It wraps round, or stops at the ends.
    [[nodiscard]] std::size_t indexOf(std::ptrdiff_t number) const;
    [[nodiscard]] glm::vec3 at(double distance) const;
    /// A level unit vector.
    [[nodiscard]] glm::vec2 headingAt(double distance) const;
    /// The distance of its nearest point, within `reach` of the distance `near`. It does not wrap round.
    [[nodiscard]] double distanceOf(const glm::vec3& point, double near = 0, double reach = unbounded) const;
};

Map::Lines linesOf(const Lap& lap);

} // namespace shakedown::driving
