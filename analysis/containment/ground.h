#pragma once

#include "analysis/containment/bins.h"
#include "analysis/containment/collision.h"

#include <deque>
#include <ranges>
#include <span>

namespace shakedown::containment {

using SampleId = std::uint32_t;
/// Identifies a grid cell. It packs the tile's number, then the cell's z and x within the tile.
using ColumnId = std::uint32_t;

/// The grid's directions: +x, +z, −x and −z. Adding 1 to an index is a quarter turn.
constexpr std::array<glm::ivec2, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr int opposite(int heading) {
    return (heading + 2) % 4;
}

/// One level of the ground at one point of the grid, with all that the audit learns of it.
struct Sample {
    enum Flag : std::uint16_t {
        Narrow = 1,     ///< Four bits from this one, by heading: only the narrow car fits along that link.
        Steep = 16,     ///< A car can only slide down it.
        Covered = 32,   ///< There is no headroom.
        Air = 64,       ///< There is no ground here: the sample bridges a hole, or is the void.
        Examined = 128, ///< Its links and its room are known.
        Exit = 256,     ///< A car here is over the void, on outside ground or in a garage.
        Reached = 512,
        Inside = 1024, ///< Reached without passing a leak.
        Allowed = 2048,
        Trapped = 4096,
        Annex = 8192,
        Beyond = 16384, ///< Not reached, and part of the world beyond.
        HasOneWayIn = 32768,
    };
    /// A link of `blocked` or more is not a sample, but describes an obstacle. Its low bits hold the distance to that.
    static constexpr SampleId blocked = 0xFFFFFF00;
    static constexpr SampleId facesAway = 0x80;
    static constexpr SampleId distanceSteps = 100; ///< Units of that distance in one cell.
    static constexpr SampleId none = 0xFFFFFFFF;

    float y = 0;
    std::uint32_t triangle = 0;
    ColumnId column = 0;
    std::array<SampleId, 4> links{none, none, none, none};
    std::uint16_t flags = 0;
    std::uint8_t room = 255; ///< The share of its cell in which the car's centre fits, out of 255.
    Role role = Role::Plain;

    [[nodiscard]] bool is(unsigned any) const { return (flags & any) != 0; }
    [[nodiscard]] bool leads(int heading) const { return links[heading] < blocked; }
    /// Whether the car at its full width can follow the link.
    [[nodiscard]] bool opens(int heading) const {
        return leads(heading) && !is(unsigned{Narrow} << static_cast<unsigned>(heading));
    }
};

struct Wall {
    std::array<glm::vec3, 3> corners{};
    glm::vec3 low{};
    glm::vec3 high{};
    glm::vec3 normal{}; ///< Points to the side that the wall faces.
    std::uint32_t triangle = 0;
};

/// The ground as levels on a grid. A tile is sampled when it is first asked for, so memory follows what is reached.
class Ground {
public:
    static constexpr int tileSide = 32;
    static constexpr ColumnId tileCells = tileSide * tileSide;
    /// Thrown when the number of samples would pass `mostSamples`.
    struct TooLarge {};

    /// The grid has a point at `anchor`.
    Ground(const Collision& mesh, const ReachRules& reachRules, glm::vec2 anchor, std::size_t mostSamples);

    const Collision& collision;
    const ReachRules rules;
    const float cell;
    /// Distance beyond which a wall cannot affect a sample, in metres.
    const float sight;

    /// References to samples stay valid as the ground grows.
    [[nodiscard]] Sample& operator[](SampleId id) { return m_samples[id]; }
    [[nodiscard]] const Sample& operator[](SampleId id) const { return m_samples[id]; }
    [[nodiscard]] std::size_t size() const { return m_samples.size(); }

    [[nodiscard]] glm::vec2 anchor() const { return m_anchor; }
    [[nodiscard]] glm::ivec2 cellOf(ColumnId column) const {
        return m_tiles[column / tileCells]->at * tileSide +
               glm::ivec2(column % tileSide, column % tileCells / tileSide);
    }
    [[nodiscard]] glm::vec2 pointOf(glm::ivec2 place) const { return m_anchor + glm::vec2(place) * cell; }
    [[nodiscard]] glm::vec3 positionOf(SampleId id) const {
        return atHeight(pointOf(cellOf(m_samples[id].column)), m_samples[id].y);
    }
    /// The column nearest to `point`.
    ColumnId columnAt(glm::vec2 point);
    ColumnId beside(ColumnId column, int heading);
    /// The column's samples from the top down, without the `Air` samples.
    [[nodiscard]] auto samplesIn(ColumnId column) const {
        const Tile& tile = *m_tiles[column / tileCells];
        return std::views::iota(tile.first[column % tileCells], tile.first[column % tileCells + 1]);
    }
    /// The first sample of the column that `matches`, `Air` samples included; or else `Sample::none`.
    template <class Matches>
    [[nodiscard]] SampleId findIn(ColumnId column, Matches matches) const {
        for (const SampleId id : samplesIn(column))
            if (matches(id))
                return id;
        for (auto [air, end] = m_air.equal_range(column); air != end; ++air)
            if (matches(air->second))
                return air->second;
        return Sample::none;
    }
    /// Finds or makes an `Air` sample at about height `y`. It slopes as `triangle` does. With `isVoid` it is an exit,
    /// and otherwise it bridges a hole.
    SampleId airIn(ColumnId column, float y, std::uint32_t triangle, bool isVoid = false);
    /// Gradient of the plane that a car stands on at `sample`; zero if that is not drivable.
    [[nodiscard]] glm::vec2 slopeAt(const Sample& sample) const {
        const Face& face = collision.face(sample.triangle);
        return sample.is(Sample::Steep) || !face.drivable ? glm::vec2() : face.slope;
    }
    /// Height of the triangle's plane at `point`, clamped between the triangle's lowest and highest corners.
    [[nodiscard]] float heightOn(std::uint32_t triangle, glm::vec2 point) const;
    /// Sets `found` to the solid triangles within `reach` horizontally, and maybe more. `reach` is at most `sight`.
    void findTrianglesNear(glm::vec2 point, float reach, std::vector<std::uint32_t>& found);

    /// The levels of the ground at any point, from the top down. The span is valid until the next call.
    std::span<const Sample> levelsAt(glm::vec2 point);
    /// Every wall within `sight` of the column, and maybe more.
    [[nodiscard]] std::span<const Wall* const> wallsNear(ColumnId column) const {
        Tile& tile = *m_tiles[column / tileCells];
        return tile.walls.empty() ? std::span<const Wall* const>() : tile.wallBins[binOf(column)];
    }

private:
    static constexpr int binSide = 2;
    static constexpr int binsAcross = tileSide / binSide;

    /// A triangle seen from above, as three line equations. Each gives the distance inward from one side.
    struct Top {
        std::array<glm::vec3, 3> sides{}; ///< Factors of x and z (from the tile's first cell), and a constant.
        std::uint32_t triangle = 0;
    };
    struct Tile {
        glm::ivec2 at{};
        std::array<SampleId, tileCells + 1> first{};
        std::array<ColumnId, 4> neighbours{Sample::none, Sample::none, Sample::none, Sample::none};
        std::vector<std::uint32_t> tops;
        std::vector<Wall> walls;
        Bins<const Wall*> wallBins;
        std::vector<Top> plans;
        Bins<const Top*> topBins; ///< Made when first needed.
        std::vector<const Footprint*> garages;
    };
    /// The height of one triangle at one cell.
    struct Fragment {
        float y = 0;
        std::uint32_t triangle = 0;
    };

    static std::size_t binOf(ColumnId column) {
        return column % tileCells / tileSide / binSide * binsAcross + column % tileSide / binSide;
    }
    ColumnId tileAt(glm::ivec2 at);
    void sampleTile(ColumnId firstColumn, Tile& tile);
    void binTops(Tile& tile);
    void rasterise(const Tile& tile, std::uint32_t triangle);
    void addLevels(const Tile& tile, glm::vec2 point, std::span<Fragment> fragments, std::vector<Sample>& levels) const;
    /// Calls `visit(bin)` for each of the tile's bins that comes within `margin` of the triangle.
    template <class Visit>
    void forBinsNear(const Tile& tile, const std::array<glm::vec3, 3>& corners, float margin, Visit visit) const;

    glm::vec2 m_anchor;
    std::size_t m_mostSamples;
    std::vector<Sample> m_samples;
    std::vector<std::unique_ptr<Tile>> m_tiles;
    std::unordered_map<std::uint64_t, ColumnId> m_tileNumbers;
    std::unordered_multimap<ColumnId, SampleId> m_air;
    std::pair<glm::ivec2, ColumnId> m_lastTile{{}, Sample::none};
    std::vector<Fragment> m_fragments;
    std::vector<Bins<Fragment>::Entry> m_rastered;
    Bins<Fragment> m_byCell;
    std::vector<Bins<const Wall*>::Entry> m_wallEntries;
    std::vector<Bins<const Top*>::Entry> m_topEntries;
    std::vector<Sample> m_levels;
};

} // namespace shakedown::containment
