#include "core/run/map.h"

#include <cmath>

namespace shakedown {

namespace {

/// The lesser of the rises to the rows on each side, as one of them may be on another level.
float tiltAt(const std::vector<float>& heights, std::size_t cell, float size) {
    const float before = cell >= Map::tileSide ? heights[cell] - heights[cell - Map::tileSide] : 1e30F;
    const float after = cell + Map::tileSide < Map::tileCells ? heights[cell + Map::tileSide] - heights[cell] : 1e30F;
    const float tilt = std::isnan(after) || std::abs(before) < std::abs(after) ? before : after;
    return std::abs(tilt) < 2 * size ? tilt : 0;
}

} // namespace

std::size_t Map::levelCount() const {
    std::size_t most = 0;
    for (const Tile& tile : tiles)
        most = std::max(most, tile.levels.size());
    return most;
}

void Map::forEachStrip(const Tile& tile, std::size_t layer, float tolerance,
                       const std::function<void(const Strip&)>& visit) const {
    for (const Level& level : tile.levels) {
        const std::vector<float>& heights = level.heights;
        const std::vector<float>& values = layers[layer].isHeight ? heights : level.values[layer];
        for (std::size_t first = 0, end = 1; first < tileCells; first = end++) {
            if (std::isnan(heights[first]))
                continue;
            // The slopes of the lines from the first cell that pass near enough to all so far.
            for (std::pair slopes{-1e30F, 1e30F}; end % tileSide != 0 && values[end] == values[first]; ++end) {
                const auto run = static_cast<float>(end - first);
                const float slope = (heights[end] - heights[first]) / run;
                if (!(slope >= slopes.first && slope <= slopes.second && std::abs(slope) < 2 * cell))
                    break;
                slopes = {std::max(slopes.first, slope - tolerance / run),
                          std::min(slopes.second, slope + tolerance / run)};
            }
            visit({tile.at * tileSide + glm::ivec2(first % tileSide, first / tileSide), static_cast<int>(end - first),
                   heights[first], heights[end - 1], values[first], tiltAt(heights, first, cell),
                   tiltAt(heights, end - 1, cell)});
        }
    }
}

} // namespace shakedown
