#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace shakedown {

/// A strip through the world, such as a road, sampled at even steps of horizontal distance.
struct Path {
    struct Frame {
        glm::vec3 position;
        glm::vec3 forward; ///< A horizontal unit vector.
        glm::vec3 right;
    };

    std::vector<glm::vec3> points;
    double spacing = 1;   ///< m
    double halfWidth = 1; ///< m

    [[nodiscard]] double length() const { return static_cast<double>(points.size() - 1) * spacing; }
    /// Past either end, the path goes on straight and level.
    [[nodiscard]] Frame at(double distance) const;
    bool operator==(const Path&) const = default;
};

} // namespace shakedown
