#include "analysis/terrain/grid.h"

#include <algorithm>
#include <functional>
#include <tuple>

namespace shakedown::terrain {

namespace {

template <class Pick>
void spread(Grid& grid, bool corners, Pick pick) {
    const std::size_t width = grid.size.x;
    // `before` is the previous row, unmodified. `upright` holds this row's picks along z, padded at each end.
    std::vector<float> before(grid.values.begin(), grid.values.begin() + grid.size.x);
    std::vector<float> upright(width + 2);
    std::vector<float> own(width + 2);
    for (int z = 0; z < grid.size.y; ++z) {
        float* row = &grid[{0, z}];
        const float* after = z + 1 < grid.size.y ? row + width : row;
        for (std::size_t x = 0; x < width; ++x)
            upright[x + 1] = pick(pick(before[x], after[x]), row[x]);
        std::copy_n(row, width, before.begin());
        std::copy_n(corners ? &upright[1] : row, width, &own[1]);
        own.front() = own[1];
        own.back() = own[width];
        for (std::size_t x = 0; x < width; ++x)
            row[x] = pick(pick(own[x], own[x + 2]), upright[x + 1]);
    }
}

} // namespace

float Grid::between(glm::vec2 place) const {
    place = glm::clamp(place, glm::vec2(0), glm::vec2(size - 1));
    const glm::ivec2 first = place;
    const glm::ivec2 last = glm::min(first + 1, size - 1);
    const glm::vec2 share = place - glm::vec2(first);
    return glm::mix(glm::mix((*this)[first], (*this)[{last.x, first.y}], share.x),
                    glm::mix((*this)[{first.x, last.y}], (*this)[last], share.x), share.y);
}

void erode(Grid& grid, int step) {
    spread(grid, step % 2 == 1, [](float a, float b) { return a < b ? a : b; });
}
void dilate(Grid& grid, int step) {
    spread(grid, step % 2 == 1, [](float a, float b) { return a > b ? a : b; });
}

/// A coarser grid gives the first guess, so that a few rounds settle a gap of any size.
Grid filled(Grid grid) { // NOLINT(misc-no-recursion): each grid is half as wide as the last.
    constexpr int rounds = 12;
    std::vector<glm::ivec2> gaps;
    Grid sums((grid.size + 1) / 2, 0);
    Grid counts(sums.size, 0);
    for (int z = 0; z < grid.size.y; ++z) {
        for (int x = 0; x < grid.size.x; ++x) {
            if (std::isnan(grid[{x, z}])) {
                gaps.emplace_back(x, z);
            } else {
                sums[{x / 2, z / 2}] += grid[{x, z}];
                ++counts[{x / 2, z / 2}];
            }
        }
    }
    if (gaps.empty() || gaps.size() == grid.values.size())
        return grid;
    std::ranges::transform(sums.values, counts.values, sums.values.begin(), std::divides());
    const Grid coarse = filled(std::move(sums));
    for (const glm::ivec2& gap : gaps)
        grid[gap] = coarse.between((glm::vec2(gap) - 0.5F) / 2.0F);
    for (int round = 0; round < rounds; ++round) {
        for (const glm::ivec2& gap : gaps) {
            float* cell = &grid[gap];
            const float mean = (cell[gap.x > 0 ? -1 : 0] + cell[gap.x + 1 < grid.size.x ? 1 : 0] +
                                cell[gap.y > 0 ? -grid.size.x : 0] + cell[gap.y + 1 < grid.size.y ? grid.size.x : 0]) /
                               4;
            *cell += 1.4F * (mean - *cell);
        }
    }
    return grid;
}

} // namespace shakedown::terrain
