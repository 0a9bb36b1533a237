#pragma once

#include "core/mesh/triangle_mesh.h"

#include <span>
#include <unordered_map>

namespace shakedown {

/// The points of a scan, in our coordinates (see `Space`), sorted by position.
struct Capture {
    static constexpr float blockSide = 32; ///< m
    static constexpr int rowsInBlock = 64;

    /// The points in one square of the x-z plane. They are sorted into rows by z, and roughly by x within each row.
    struct Block {
        glm::ivec2 at{};
        std::size_t first = 0;
        std::size_t end = 0;
        bool isStray = false; ///< True if the block is in a small group that lies apart from the scan.
    };

    std::string file;
    Space space;
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> colours; ///< 0xRRGGBB for each point; empty if the scan has no colours.
    std::vector<std::uint32_t> numbers; ///< Index of each point in the file, from 0.
    std::size_t pointsInFile = 0;       ///< Counts points that were left out, but not those added to a mesh.
    std::vector<Block> blocks;
    float spacing = 0; ///< Typical distance between points where the scan has any, in metres.
    glm::dvec3 low{};  ///< `low` and `high` are the bounds, in the file's coordinates.
    glm::dvec3 high{};
    std::vector<Diagnostic> notices;

    /// Sorts the points by position, and sets `blocks` and `spacing`.
    void sort();

    /// Returns null if that block has no points.
    [[nodiscard]] const Block* blockAt(glm::ivec2 at) const;
    [[nodiscard]] std::span<const glm::vec3> pointsIn(const Block& block) const {
        return std::span(points).subspan(block.first, block.end - block.first);
    }
    /// Appends to `found` the index of each point within `radius` of `centre`, measured in x and z only.
    void findNear(glm::vec2 centre, float radius, std::vector<std::size_t>& found) const;

private:
    void sortBlock(const Block& block);
    void markStrays();
    void measureSpacing();

    std::unordered_map<std::uint64_t, std::size_t> m_blockNumbers;
};

} // namespace shakedown
