#pragma once

#include "core/draw/mesh.h"
#include "core/physics/world.h"

#include <algorithm>
#include <optional>

// The geometry of a collider, in its body's own space.
namespace shakedown::physics {

struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    void add(glm::vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    /// Adds `other`, once it has been turned and then moved to `at`.
    void add(const Bounds& other, glm::vec3 at = {}, glm::quat turn = unturned);
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] glm::vec3 centre() const { return (low + high) / 2.0F; }
    [[nodiscard]] glm::vec3 size() const { return empty() ? glm::vec3() : high - low; }
    [[nodiscard]] float longest() const { return std::max({size().x, size().y, size().z}); }
    /// 0 for a point inside.
    [[nodiscard]] float distanceTo(glm::vec3 point) const { return glm::distance(point, glm::clamp(point, low, high)); }
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return glm::all(glm::lessThanEqual(low, other.high)) && glm::all(glm::lessThanEqual(other.low, high));
    }
};

/// Empty for a plane, which has no bounds.
Bounds boundsOf(const Collider& collider);

/// The collider's triangles. In 2D the vertices are its outline, in order. A plane is drawn out to `planeReach`, and a
/// height field with at most `mostRows` points along each side. Empty for what `edgesOf` gives.
Mesh meshOf(const Collider& collider, bool isFlat, Colour colour, float planeReach = 1,
            std::size_t mostRows = SIZE_MAX);
/// The segments of a line, or in 2D of a mesh, as pairs of points.
std::vector<glm::vec3> edgesOf(const Collider& collider, bool isFlat);

/// Where a segment's line passes through a solid. 0 is the segment's start, and 1 its end.
struct Crossing {
    float enters = 0; ///< Below 0 if the segment starts inside.
    float leaves = 0; ///< Over 1 if it ends inside. The same as `enters`, for a surface.
    glm::vec3 entryNormal{};
    glm::vec3 exitNormal{};
    std::size_t face = 0; ///< Which triangle or segment of a surface.
};

/// A collider that is ready for queries. A round one is taken as the polyhedron that is drawn for it.
class Solid {
public:
    Solid(const Collider& collider, bool isFlat);

    /// None if the segment does not touch it. For a surface, the first crossing.
    [[nodiscard]] std::optional<Crossing> cast(glm::vec3 from, glm::vec3 to) const;

private:
    [[nodiscard]] std::optional<Crossing> clip(glm::vec3 from, glm::vec3 to) const;
    void castAtTriangle(std::size_t triangle, glm::vec3 from, glm::vec3 to, std::optional<Crossing>& first) const;

    std::vector<glm::vec4> m_planes; ///< Of a convex collider: the outward normal, and the offset along it.
    Mesh m_surface;
    /// The bounds of each run of 16 triangles, then of each run of 16 of those, and so on.
    std::vector<std::vector<Bounds>> m_levels;
};

} // namespace shakedown::physics
