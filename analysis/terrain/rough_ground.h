#pragma once

#include "analysis/terrain/rules.h"
#include "analysis/terrain/window.h"

namespace shakedown::terrain {

/// The ground to within a few decimetres, from the low points of coarse cells.
struct RoughGround {
    RoughGround(const Window& window, const BakeRules& rules);

    /// Cell size in metres, large enough that most cells have a point.
    static float cellFor(const Capture& capture) { return std::max(std::floor(capture.spacing / 1.5F), 1.0F); }

    glm::vec2 low{};
    float cell = 1;
    Grid heights;
    Grid slopes;

    [[nodiscard]] glm::vec2 cellAt(glm::vec2 point) const { return (point - low) / cell - 0.5F; }
    [[nodiscard]] float heightAt(glm::vec2 point) const { return heights.between(cellAt(point)); }
    [[nodiscard]] float slopeAt(glm::vec2 point) const { return slopes.clamped(cellAt(point) + 0.5F); }
};

} // namespace shakedown::terrain
