#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace shakedown {

// Geometry as seen from above, in x and z.

inline glm::vec2 onPlan(const glm::vec3& point) {
    return {point.x, point.z};
}
inline glm::vec3 atHeight(glm::vec2 point, float y) {
    return {point.x, y, point.y};
}
inline float crossOf(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// A fast floor of both coordinates, clamped to ±1e9.
inline glm::ivec2 cellUnder(glm::vec2 place) {
    place = glm::clamp(place, -1e9F, 1e9F);
    const glm::ivec2 towardZero = place;
    return towardZero - glm::ivec2(glm::lessThan(place, glm::vec2(towardZero)));
}

inline std::uint64_t keyOf(glm::ivec2 place) {
    return std::uint64_t{static_cast<std::uint32_t>(place.x)} << 32U | static_cast<std::uint32_t>(place.y);
}

struct Segment {
    glm::vec2 from{};
    glm::vec2 to{};

    [[nodiscard]] float length() const { return glm::distance(from, to); }
    [[nodiscard]] glm::vec2 nearestTo(glm::vec2 point) const {
        const glm::vec2 along = to - from;
        return from + along * std::clamp(glm::dot(point - from, along) / (glm::dot(along, along) + 1e-12F), 0.0F, 1.0F);
    }
    [[nodiscard]] float distanceTo(glm::vec2 point) const { return glm::distance(nearestTo(point), point); }
    /// Touching counts as crossing, unless the segments are collinear.
    [[nodiscard]] bool crosses(const Segment& other) const {
        const auto parts = [](const Segment& line, const Segment& ends) {
            const float first = crossOf(line.to - line.from, ends.from - line.from);
            const float second = crossOf(line.to - line.from, ends.to - line.from);
            return first * second <= 0 && first != second;
        };
        return parts(*this, other) && parts(other, *this);
    }
};

/// The shortest segment from an end of `a` or `b` to the other segment.
Segment shortestBetween(const Segment& a, const Segment& b);

/// The least and the greatest x of a triangle on the line at `z`. If it misses the line, `first > second`.
inline std::pair<float, float> spanOf(const std::array<glm::vec3, 3>& corners, float z) {
    std::pair span{1e30F, -1e30F};
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const glm::vec3& a = corners[edge];
        const glm::vec3& b = corners[edge == 2 ? 0 : edge + 1];
        // Interpolate from the end with the lower z, so that triangles which share an edge get identical results.
        const glm::vec3& near = a.z < b.z ? a : b;
        const glm::vec3& far = a.z < b.z ? b : a;
        if (z < near.z || z > far.z || near.z == far.z)
            continue;
        const auto x =
            static_cast<float>(near.x + (double{far.x} - near.x) * (double{z} - near.z) / (double{far.z} - near.z));
        span = {std::min(span.first, x), std::max(span.second, x)};
    }
    return span;
}

/// The hull runs anticlockwise in x and z, so `crossOf` is positive for a point inside each side.
std::vector<glm::vec2> convexHullOf(std::vector<glm::vec2> points);

/// Simplifies a polyline to within `tolerance`. Returns the indices of the points to keep, including both ends.
std::vector<std::size_t> simplified(const std::vector<glm::vec2>& points, float tolerance);

/// Returns each point's cluster, numbered from 0. Points closer than `reach` share one; height differences count half.
std::vector<std::size_t> groupsOf(const std::vector<glm::vec3>& points, float reach);

} // namespace shakedown
