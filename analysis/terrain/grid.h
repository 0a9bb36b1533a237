#pragma once

#include "core/base/numbers.h"

#include <glm/glm.hpp>
#include <vector>

namespace shakedown::terrain {

/// A dense array of heights, row by row along z. NaN is a gap.
struct Grid {
    explicit Grid(glm::ivec2 cells = {}, float value = missing)
        : size(cells), values(static_cast<std::size_t>(cells.x) * cells.y, value) {}

    glm::ivec2 size;
    std::vector<float> values;

    [[nodiscard]] bool has(glm::ivec2 cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
    }
    [[nodiscard]] std::size_t indexOf(glm::ivec2 cell) const {
        return static_cast<std::size_t>(cell.y) * size.x + cell.x;
    }
    [[nodiscard]] glm::ivec2 cellOf(std::size_t index) const { return {index % size.x, index / size.x}; }
    [[nodiscard]] float& operator[](glm::ivec2 cell) { return values[indexOf(cell)]; }
    [[nodiscard]] float operator[](glm::ivec2 cell) const { return values[indexOf(cell)]; }
    /// The value at `cell`, or at the nearest cell if `cell` is outside the grid.
    [[nodiscard]] float clamped(glm::ivec2 cell) const { return (*this)[glm::clamp(cell, glm::ivec2(0), size - 1)]; }
    /// Interpolates bilinearly. The cells' centres lie on whole numbers.
    [[nodiscard]] float between(glm::vec2 place) const;
    /// Gradient at `cell`, as the rise per cell.
    [[nodiscard]] glm::vec2 slopeAt(glm::ivec2 cell) const {
        return glm::vec2(clamped(cell + glm::ivec2(1, 0)) - clamped(cell - glm::ivec2(1, 0)),
                         clamped(cell + glm::ivec2(0, 1)) - clamped(cell - glm::ivec2(0, 1))) /
               2.0F;
    }

    /// Calls `visit(other)` for each cell within `reach` cells of `cell` on both axes, except `cell` itself.
    template <class Visit>
    void forAround(glm::ivec2 cell, int reach, Visit visit) const {
        const glm::ivec2 last = glm::min(cell + reach, size - 1);
        for (int z = std::max(cell.y - reach, 0); z <= last.y; ++z)
            for (int x = std::max(cell.x - reach, 0); x <= last.x; ++x)
                if (x != cell.x || z != cell.y)
                    visit(glm::ivec2(x, z));
    }
};

/// Returns `grid` with each gap filled smoothly, as by a stretched sheet. The grid must have at least one value.
Grid filled(Grid grid);

/// Each cell takes the minimum (`erode`) or maximum (`dilate`) of itself and its neighbours. An odd `step` includes the
/// diagonals and an even one does not, so that consecutive steps make an octagon.
void erode(Grid& grid, int step);
void dilate(Grid& grid, int step);

} // namespace shakedown::terrain
