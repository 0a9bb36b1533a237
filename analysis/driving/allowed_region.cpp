#include "analysis/driving/allowed_region.h"

#include "analysis/containment/reach_map.h"

namespace shakedown::driving {

AllowedRegion::AllowedRegion(std::shared_ptr<const Map> map)
    : m_map(std::move(map)),
      m_bottom(std::ranges::min(m_map->backdrop->points, {}, [](const glm::vec3& point) { return point.y; }).y) {
    for (const Map::Tile& tile : m_map->tiles)
        m_tiles[keyOf(tile.at)] = &tile;
}

glm::ivec2 AllowedRegion::cellAt(glm::vec2 point) const {
    return glm::floor(glm::clamp((point - m_map->anchor) / m_map->cell + 0.5F, -1e9F, 1e9F));
}

std::optional<float> AllowedRegion::groundIn(glm::ivec2 cell, float y) const {
    const glm::ivec2 within = cell & (Map::tileSide - 1);
    const auto tile = m_tiles.find(keyOf((cell - within) / Map::tileSide));
    if (tile == m_tiles.end())
        return std::nullopt;
    const std::size_t index = within.y * Map::tileSide + within.x;
    std::optional<float> ground;
    for (const Map::Level& level : tile->second->levels)
        if (const float height = level.heights[index];
            !std::isnan(height) && level.values[0][index] <= static_cast<float>(containment::Zone::Allowed) &&
            (!ground || height <= y))
            ground = height;
    return ground;
}

std::optional<float> AllowedRegion::groundAt(const glm::vec3& point) const {
    return groundIn(cellAt(onPlan(point)), point.y);
}

bool AllowedRegion::holds(const glm::vec3& point, float slack, float depth) const {
    const auto isOver = [&](glm::ivec2 cell) { return groundIn(cell, point.y).value_or(1e30F) <= point.y + depth; };
    if (isOver(cellAt(onPlan(point))))
        return true;
    const glm::ivec2 first = cellAt(onPlan(point) - slack);
    const glm::ivec2 last = cellAt(onPlan(point) + slack);
    for (int z = first.y; z <= last.y; ++z)
        for (int x = first.x; x <= last.x; ++x)
            if (glm::length(glm::max(glm::abs(m_map->pointOf({x, z}) - onPlan(point)) - m_map->cell / 2, 0.0F)) <=
                    slack &&
                isOver({x, z}))
                return true;
    return false;
}

} // namespace shakedown::driving
