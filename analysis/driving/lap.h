#pragma once

#include "core/base/numbers.h"
#include "core/run/map.h"

#include <glm/glm.hpp>

#include <vector>

namespace shakedown::driving {

/// A line to drive, as evenly spaced points. A closed lap continues from its last point to its first.
struct Lap {
    std::vector<glm::vec3> points;
    double spacing = 1; ///< m
    bool closed = false;

    /// Resamples `line`, with a point about every 2 m.
    static Lap along(std::vector<glm::vec3> line, bool closed);

    [[nodiscard]] double length() const { return spacing * static_cast<double>(points.size() - (closed ? 0 : 1)); }
    /// Turns any point number into a valid index: wrapped if the lap is closed, and otherwise clamped.
    [[nodiscard]] std::size_t indexOf(std::ptrdiff_t number) const;
    [[nodiscard]] glm::vec3 at(double distance) const;
    /// The lap's direction at `distance`, as a horizontal unit vector.
    [[nodiscard]] glm::vec2 headingAt(double distance) const;
    /// Distance along the lap that is nearest to `point`, searching within `reach` of `near`. It is not wrapped.
    [[nodiscard]] double distanceOf(const glm::vec3& point, double near = 0, double reach = unbounded) const;
};

Map::Lines linesOf(const Lap& lap);

} // namespace shakedown::driving
