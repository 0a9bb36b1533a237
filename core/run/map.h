#pragma once

#include "core/mesh/roles.h"
#include "core/mesh/triangle_mesh.h"
#include "core/output/outputs.h"
#include "core/tuning/tunable.h"

#include <functional>

namespace shakedown {

/// From dark blue through green to yellow, as `share` goes from 0 to 1; or with two hues, from blue through white to
/// red.
Colour rampColour(float share, bool twoHues = false);

/// Values over the ground, in sparse tiles with levels, and lines and marks among them.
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
        bool isHeight = false;      ///< Its values are the heights, and are not stored again.
        /// The ends of its colours, if not its least and greatest. One about 0 has two hues.
        std::optional<Range> range;
        float quiet = 0; ///< Values this near 0 are not painted.

        [[nodiscard]] bool hasTwoHues() const { return range && range->low < 0; }
    };
    /// Row by row along z. A cell whose height is missing is empty.
    struct Level {
        std::vector<float> heights;
        std::vector<std::vector<float>> values; ///< By layer. One that is missing is not painted.
        std::vector<std::uint32_t> colours; ///< 0xRRGGBB; under the layers, for a map whose backdrop has no triangles.
    };
    struct Tile {
        glm::ivec2 at{};
        std::vector<Level> levels; ///< Each cell's are in order from the bottom up.
    };
    struct Lines {
        std::string layer;
        Colour colour{};
        float weight = 1; ///< In pixels.
        bool draped = true;
        std::vector<std::array<glm::vec3, 2>> segments;
    };
    /// Cells in a row that have one value, and whose heights lie on a line.
    struct Strip {
        glm::ivec2 first{};
        int cells = 0;
        float firstHeight = 0;
        float lastHeight = 0;
        float value = 0;
        float firstTilt = 0; ///< m of rise from one row to the next, at each end.
        float lastTilt = 0;
    };

    std::string name;
    /// What lies under the layers, which also gives the coordinates that the user knows.
    std::shared_ptr<const TriangleMesh> backdrop;
    std::vector<std::optional<Colour>> partColours; ///< None hides a part.
    std::vector<Role> partRoles;
    glm::vec2 anchor{}; ///< The middle of cell (0, 0).
    float cell = 1;
    std::vector<Layer> layers; ///< The first is shown first.
    std::vector<Tile> tiles;
    std::vector<Lines> lines;
    std::vector<Finding> marks; ///< Each has a spot.
    std::optional<glm::vec3> start;
    glm::vec3 low{}; ///< Of the part that a view starts on.
    glm::vec3 high{};

    [[nodiscard]] glm::vec2 pointOf(glm::ivec2 place) const { return anchor + glm::vec2(place) * cell; }
    [[nodiscard]] std::size_t levelCount() const;
    /// Of one layer, on every level, with no height further than `tolerance` from its strip's line.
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

    std::vector<Group> groups; ///< From the bottom up.
};

} // namespace shakedown
