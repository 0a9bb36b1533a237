#pragma once

#include "core/mesh/triangle_mesh.h"

#include <span>
#include <unordered_map>

namespace shakedown {

/// The points of a scan, in our coordinates, sorted by place.
struct Capture {
    static constexpr float blockSide = 32; ///< m
    static constexpr int rowsInBlock = 64;

    /// Those in one square of the plan, by rows along z, and roughly along x in each.
    struct Block {
        glm::ivec2 at{};
        std::size_t first = 0;
        std::size_t end = 0;
        bool isStray = false; ///< It lies apart from the scan, with few others.
    };

    std::string file;
    Space space;
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> colours; ///< 0xRRGGBB; empty if it has none.
    std::vector<std::uint32_t> numbers; ///< Of each point in its file, from 0.
    std::size_t pointsInFile = 0;       ///< With any that were left out, and without those added to a mesh.
    std::vector<Block> blocks;
    float spacing = 0; ///< m between points, as is usual where there are any.
    glm::dvec3 low{};  ///< In the file's coordinates.
    glm::dvec3 high{};
    std::vector<Diagnostic> notices;

    /// Sets `blocks` and `spacing`, and puts the points in their order.
    void sort();

    /// Null if it has no points.
    [[nodiscard]] const Block* blockAt(glm::ivec2 at) const;
    [[nodiscard]] std::span<const glm::vec3> pointsIn(const Block& block) const {
        return std::span(points).subspan(block.first, block.end - block.first);
    }
    /// Adds the index of each point within `radius` on the level.
    void findNear(glm::vec2 centre, float radius, std::vector<std::size_t>& found) const;

private:
    void sortBlock(const Block& block);
    void markStrays();
    void measureSpacing();

    std::unordered_map<std::uint64_t, std::size_t> m_blockNumbers;
};

} // namespace shakedown
