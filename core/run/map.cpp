#include "core/run/map.h"

#include <cmath>

namespace shakedown {

namespace {

/// The rise per row at `cell`: the smaller of those to the two neighbouring rows, as one may be on another level.
float tiltAt(const std::vector<float>& heights, std::size_t cell, float size) {
    const float before = cell >= Map::tileSide ? heights[cell] - heights[cell - Map::tileSide] : 1e30F;
    const float after = cell + Map::tileSide < Map::tileCells ? heights[cell + Map::tileSide] - heights[cell] : 1e30F;
    const float tilt = std::isnan(after) || std::abs(before) < std::abs(after) ? before : after;
    return std::abs(tilt) < 2 * size ? tilt : 0;
}

} // namespace

Colour rampColour(float share, bool twoHues) {
    const std::array stops =
        twoHues ? std::array{rgb(0x1d4fd8), rgb(0x4fb0ff), rgb(0xf4f4f0), rgb(0xff9440), rgb(0xe0201c)}
                : std::array{rgb(0x3b2a7a), rgb(0x2f6c8e), rgb(0x22a085), rgb(0x7ccf52), rgb(0xf6e232)};
    const float place = (share > 0 ? std::min(share, 0.9999F) : 0) * (stops.size() - 1);
    const auto stop = static_cast<std::size_t>(place);
    return glm::mix(stops.at(stop), stops.at(stop + 1), place - static_cast<float>(stop));
}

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
            // `slopes` bounds the lines from the first cell that pass within `tolerance` of all cells so far.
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
