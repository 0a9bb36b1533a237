#pragma once

#include "core/run/map.h"

#include <unordered_map>

namespace shakedown::driving {

/// Where a car may be: the allowed cells of a reach map, with their levels.
class AllowedRegion {
public:
    explicit AllowedRegion(std::shared_ptr<const Map> map);

    /// Ground height in the point's cell: the highest level that is not above the point, or else the lowest level.
    [[nodiscard]] std::optional<float> groundAt(const glm::vec3& point) const;
    /// Whether an allowed cell lies within `slack` horizontally, with its ground at most `depth` above the point.
    [[nodiscard]] bool holds(const glm::vec3& point, float slack, float depth) const;
    /// The height under which nothing is left to land on.
    [[nodiscard]] float bottom() const { return m_bottom; }

private:
    [[nodiscard]] glm::ivec2 cellAt(glm::vec2 point) const;
    [[nodiscard]] std::optional<float> groundIn(glm::ivec2 cell, float y) const;

    std::shared_ptr<const Map> m_map;
    std::unordered_map<std::uint64_t, const Map::Tile*> m_tiles;
    float m_bottom = 0;
};

} // namespace shakedown::driving
