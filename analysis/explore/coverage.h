#pragma once

#include "analysis/explore/archive.h"

namespace shakedown::explore {

/// The solid parts of a level, in the coordinates of a `PlayerPath`.
struct LevelSketch {
    std::vector<std::array<glm::vec3, 3>> triangles; ///< The lowest first.
    std::vector<std::array<glm::vec3, 2>> lines;
};

/// The static colliders at the end of the run, or else its static meshes. A huge level is left incomplete.
LevelSketch sketchOf(const Run& run);

/// Where the player has been, for a map.
struct Coverage {
    struct Cell {
        glm::vec3 at{};
        int visits = 0;
    };

    std::vector<Cell> cells;
    float size = 1; ///< The side of a cell.
    std::string unit;
    glm::vec3 start{};
    bool isSeenFromSide = true; ///< False if the player has moved along z, so that the map must look down.
    std::shared_ptr<const LevelSketch> level = std::make_shared<const LevelSketch>();

    void setCells(const Archive& archive);
    /// A point on the map, whose y is down.
    [[nodiscard]] glm::vec2 onMap(glm::vec3 point) const { return {point.x, isSeenFromSide ? -point.y : point.z}; }
};

} // namespace shakedown::explore
