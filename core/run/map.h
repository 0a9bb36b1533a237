#pragma once

#include "core/mesh/roles.h"
#include "core/mesh/triangle_mesh.h"
#include "core/output/outputs.h"
#include "core/tuning/tunable.h"

#include <functional>

namespace shakedown {

/// A colour from dark blue through green to yellow, as `share` goes from 0 to 1. With `twoHues`, from blue through
/// white to red.
Colour rampColour(float share, bool twoHues = false);

/// Values over the ground, stored in sparse tiles that may have several levels, plus lines and marks.
struct Map {
    static constexpr int tileSide = 32;
    static constexpr std::size_t tileCells = std::size_t{tileSide} * tileSide;

    struct Class {
        std::string label;
        Colour colour{};
    };
    struct Layer {
        std::string name;
        std::string unit;
        std::vector<Class> classes; ///< If there are any, values are indices into these.
        bool isHeight = false;      ///< The layer's values are `Level::heights`, and are not stored again.
        /// The values at the ends of the colour ramp; by default the least and greatest. A range below 0 uses two hues.
        std::optional<Range> range;
        float quiet = 0; ///< Values within this distance of 0 are not painted.

        [[nodiscard]] bool hasTwoHues() const { return range && range->low < 0; }
    };
    /// One level of a tile's cells, stored row by row along z. A cell whose height is missing is empty.
    struct Level {
        std::vector<float> heights;
        std::vector<std::vector<float>> values; ///< By layer, then by cell. A missing value is not painted.
        /// 0xRRGGBB per cell, painted under the layers if the backdrop has no triangles.
        std::vector<std::uint32_t> colours;
    };
    struct Tile {
        glm::ivec2 at{};
        std::vector<Level> levels; ///< For each cell, ordered from the bottom up.
    };
    struct Lines {
        std::string layer;
        Colour colour{};
        float weight = 1; ///< In pixels.
        bool draped = true;
        std::vector<std::array<glm::vec3, 2>> segments;
    };
    /// Adjacent cells of one row that have the same value, and whose heights lie on a straight line.
    struct Strip {
        glm::ivec2 first{};
        int cells = 0;
        float firstHeight = 0;
        float lastHeight = 0;
        float value = 0;
        float firstTilt = 0; ///< Rise from this row to the next at each end of the strip, in metres.
        float lastTilt = 0;
    };

    std::string name;
    /// The mesh under the layers. It also defines the coordinates that are shown to the user.
    std::shared_ptr<const TriangleMesh> backdrop;
    std::vector<std::optional<Colour>> partColours; ///< Colour of each backdrop part; none hides the part.
    std::vector<Role> partRoles;
    glm::vec2 anchor{}; ///< The middle of cell (0, 0).
    float cell = 1;
    std::vector<Layer> layers; ///< A view starts with the first layer.
    std::vector<Tile> tiles;
    std::vector<Lines> lines;
    std::vector<Finding> marks; ///< Each of these findings has a spot.
    std::optional<glm::vec3> start;
    glm::vec3 low{}; ///< `low` and `high` bound the region that a view shows first.
    glm::vec3 high{};

    [[nodiscard]] glm::vec2 pointOf(glm::ivec2 place) const { return anchor + glm::vec2(place) * cell; }
    [[nodiscard]] std::size_t levelCount() const;
    /// Visits the strips of one layer of `tile`, on every level. No height is over `tolerance` from its strip's line.
    void forEachStrip(const Tile& tile, std::size_t layer, float tolerance,
                      const std::function<void(const Strip&)>& visit) const;
};

/// Lines over a map, each of which can be picked.
struct Traces {
    struct Line {
        int id = 0;
        std::shared_ptr<const std::vector<glm::vec3>> points;
    };
    struct Group {
        std::string label;
        Colour colour{};
        bool isFaint = false;
        std::vector<Line> lines;
    };

    std::vector<Group> groups; ///< In drawing order, bottom first.
};

} // namespace shakedown
