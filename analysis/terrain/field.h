#pragma once

#include "core/base/numbers.h"
#include "core/geometry/plan.h"

#include <map>
#include <memory>
#include <unordered_map>

namespace shakedown::terrain {

/// Values at the nodes of a grid with no bounds, kept only in the tiles that have any.
template <class Item>
class Field {
public:
    static constexpr int side = 32;
    using Tile = std::array<Item, std::size_t{side} * side>;

    explicit Field(Item empty) : m_empty(empty) {}

    [[nodiscard]] const Item& operator[](glm::ivec2 node) const {
        const auto tile = m_tiles.find(keyOf(tileOf(node)));
        return tile == m_tiles.end() ? m_empty : (*tile->second)[indexOf(node)];
    }

    /// The value at `node`, for writing. Creates the node's tile if there is none.
    Item& at(glm::ivec2 node) {
        if (!m_last || tileOf(node) != m_lastAt) {
            std::unique_ptr<Tile>& tile = m_tiles[keyOf(m_lastAt = tileOf(node))];
            if (!tile)
                (tile = std::make_unique<Tile>())->fill(m_empty);
            m_last = tile.get();
        }
        return (*m_last)[indexOf(node)];
    }

    /// The tiles, sorted by position so that the order does not depend on when each was made.
    [[nodiscard]] std::vector<std::pair<glm::ivec2, const Tile*>> tiles() const {
        std::vector<std::pair<glm::ivec2, const Tile*>> all;
        for (const auto& [key, tile] : m_tiles)
            all.emplace_back(glm::ivec2(static_cast<std::int32_t>(key >> 32U), static_cast<std::int32_t>(key)),
                             tile.get());
        std::ranges::sort(all, {}, [](const auto& entry) { return std::pair(entry.first.y, entry.first.x); });
        return all;
    }

    static glm::ivec2 nodeOf(glm::ivec2 tile, std::size_t index) {
        return tile * side + glm::ivec2(index % side, index / side);
    }

private:
    static glm::ivec2 tileOf(glm::ivec2 node) { return (node - (node & (side - 1))) / side; }
    static std::size_t indexOf(glm::ivec2 node) { return (node.y & (side - 1)) * side + (node.x & (side - 1)); }

    Item m_empty;
    std::unordered_map<std::uint64_t, std::unique_ptr<Tile>> m_tiles;
    Tile* m_last = nullptr;
    glm::ivec2 m_lastAt{};
};

} // namespace shakedown::terrain
