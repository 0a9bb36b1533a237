#include "analysis/containment/ground.h"

#include <cmath>
#include <numeric>

namespace shakedown::containment {
namespace {

constexpr float seam = 1e-3F; // m; triangles that should meet may be this far apart.

int cellsTo(float metres, float cell) {
    const float cells = std::clamp(metres / cell, -1e9F, 1e9F);
    return static_cast<int>(cells) - (cells < static_cast<float>(static_cast<int>(cells)) ? 1 : 0);
}

/// The least and the greatest x of a triangle between two values of z.
std::pair<float, float> spanBetween(const std::array<glm::vec3, 3>& corners, float from, float to) {
    const std::pair first = spanOf(corners, from);
    const std::pair last = spanOf(corners, to);
    std::pair span{std::min(first.first, last.first), std::max(first.second, last.second)};
    for (const glm::vec3& point : corners)
        if (point.z >= from && point.z <= to)
            span = {std::min(span.first, point.x), std::max(span.second, point.x)};
    return span;
}

} // namespace

Ground::Ground(const Collision& mesh, const ReachRules& reachRules, glm::vec2 anchor, std::size_t mostSamples)
    : collision(mesh), rules(reachRules), cell(static_cast<float>(rules.cell)),
      sight(static_cast<float>(rules.carWidth + rules.cell)), m_anchor(anchor), m_mostSamples(mostSamples) {
    m_samples.reserve(mostSamples); // Pages that are never touched cost nothing.
}

ColumnId Ground::tileAt(glm::ivec2 at) {
    if (m_lastTile.first == at && m_lastTile.second != Sample::none)
        return m_lastTile.second;
    const auto [entry, isNew] = m_tileNumbers.try_emplace(keyOf(at), static_cast<ColumnId>(m_tiles.size()) * tileCells);
    if (isNew)
        sampleTile(entry->second, *m_tiles.emplace_back(std::make_unique<Tile>(Tile{at})));
    m_lastTile = {at, entry->second};
    return entry->second;
}

ColumnId Ground::columnAt(glm::vec2 point) {
    const glm::ivec2 place(cellsTo(point.x - m_anchor.x + cell / 2, cell),
                           cellsTo(point.y - m_anchor.y + cell / 2, cell));
    const glm::ivec2 within = place & (tileSide - 1);
    return tileAt((place - within) / tileSide) + within.y * tileSide + within.x;
}

ColumnId Ground::beside(ColumnId column, int heading) {
    const glm::ivec2 next = glm::ivec2(column % tileSide, column % tileCells / tileSide) + headings[heading];
    const glm::ivec2 within = next & (tileSide - 1);
    if (next == within)
        return column + headings[heading].y * tileSide + headings[heading].x;
    Tile& tile = *m_tiles[column / tileCells];
    if (tile.neighbours[heading] == Sample::none)
        tile.neighbours[heading] = tileAt(tile.at + headings[heading]);
    return tile.neighbours[heading] + within.y * tileSide + within.x;
}

SampleId Ground::airIn(ColumnId column, float y, std::uint32_t triangle, bool isVoid) {
    for (auto [air, end] = m_air.equal_range(column); air != end; ++air)
        if (std::abs(m_samples[air->second].y - y) < rules.clearTo && m_samples[air->second].is(Sample::Exit) == isVoid)
            return air->second;
    if (m_samples.size() >= m_mostSamples)
        throw TooLarge();
    m_samples.push_back({.y = y,
                         .triangle = triangle,
                         .column = column,
                         .flags = static_cast<std::uint16_t>(Sample::Air | (isVoid ? Sample::Exit : 0))});
    return m_air.emplace(column, static_cast<SampleId>(m_samples.size() - 1))->second;
}

template <class Visit>
void Ground::forBinsNear(const Tile& tile, const std::array<glm::vec3, 3>& corners, float margin, Visit visit) const {
    const float size = cell * binSide;
    const glm::vec2 corner = pointOf(tile.at * tileSide) - cell / 2;
    const auto binAlong = [perMetre = 1 / size](float metres) {
        return static_cast<int>(std::clamp(metres * perMetre + 1, 0.0F, binsAcross + 1.0F)) - 1;
    };
    const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
    const auto [near, far] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    for (int row = std::max(binAlong(near - margin - corner.y), 0);
         row <= std::min(binAlong(far + margin - corner.y), binsAcross - 1); ++row) {
        const bool isSmall = std::min(right - left, far - near) < 2 * size; // If so, its bounding box is close enough.
        const auto [low, high] =
            isSmall ? std::pair(left, right)
                    : spanBetween(corners, std::max(corner.y + size * static_cast<float>(row) - margin, near),
                                  std::min(corner.y + size * static_cast<float>(row + 1) + margin, far));
        for (int bin = std::max(binAlong(low - margin - corner.x), 0);
             bin <= std::min(binAlong(high + margin - corner.x), binsAcross - 1); ++bin)
            visit(row * binsAcross + bin);
    }
}

float Ground::heightOn(std::uint32_t triangle, glm::vec2 point) const {
    const auto [a, b, c] = collision.mesh().cornersOf(triangle);
    return std::clamp(a.y + glm::dot(collision.face(triangle).slope, point - onPlan(a)), std::min({a.y, b.y, c.y}),
                      std::max({a.y, b.y, c.y}));
}

void Ground::rasterise(const Tile& tile, std::uint32_t triangle) {
    const std::array<glm::vec3, 3> corners = collision.mesh().cornersOf(triangle);
    const glm::ivec2 first = tile.at * tileSide;
    const glm::vec2 corner = pointOf(first);
    const glm::vec2 slope = collision.face(triangle).slope;
    const auto [near, far] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    const auto [lowest, highest] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    const int lastRow = std::min(cellsTo(far + seam - corner.y, cell), tileSide - 1);
    for (int row = std::max(cellsTo(near - seam - corner.y, cell) + 1, 0); row <= lastRow; ++row) {
        const float z = pointOf(first + row).y;
        const auto [low, high] = spanOf(corners, std::clamp(z, near, far));
        const float atCorner = corners[0].y + glm::dot(slope, glm::vec2(corner.x, z) - onPlan(corners[0]));
        const int last = std::min(cellsTo(high + seam - corner.x, cell), tileSide - 1);
        for (int x = std::max(cellsTo(low - seam - corner.x, cell) + 1, 0); x <= last; ++x)
            m_rastered.emplace_back(
                row * tileSide + x,
                Fragment{std::clamp(atCorner + slope.x * cell * static_cast<float>(x), lowest, highest), triangle});
    }
}

/// Merges surfaces that a car drives straight over into one level: the top drivable one. It is road if any of them is.
void Ground::addLevels(const Tile& tile, glm::vec2 point, std::span<Fragment> fragments,
                       std::vector<Sample>& levels) const {
    if (fragments.size() > 1)
        std::ranges::sort(fragments, [](const Fragment& a, const Fragment& b) {
            return std::pair(b.y, a.triangle) < std::pair(a.y, b.triangle);
        });
    float above = 1e30F;
    for (std::size_t i = 0; i < fragments.size();) {
        Sample& level = levels.emplace_back();
        level.y = fragments[i].y;
        level.triangle = fragments[i].triangle;
        level.flags = Sample::Steep;
        level.role = collision.face(level.triangle).role;
        const float top = level.y;
        for (; i < fragments.size() && top - fragments[i].y < rules.clearFrom; ++i) {
            const Face& face = collision.face(fragments[i].triangle);
            if (face.drivable && level.is(Sample::Steep)) {
                level.y = fragments[i].y;
                level.triangle = fragments[i].triangle;
                level.flags = 0;
                level.role = face.role;
            } else if (face.drivable &&
                       (face.role == Role::Road || (level.role == Role::Outside && level.y - fragments[i].y < 0.02F)))
                level.role = face.role;
        }
        level.flags |= above - level.y < rules.clearTo ? Sample::Covered : 0;
        above = fragments[i - 1].y;
        const bool inGarage = std::ranges::any_of(
            tile.garages, [&](const Footprint* garage) { return garage->holds(atHeight(point, level.y)); });
        if (inGarage || level.role == Role::Garage)
            level.role = inGarage ? Role::Garage : Role::Plain;
    }
}

void Ground::sampleTile(ColumnId firstColumn, Tile& tile) {
    const glm::vec2 low = pointOf(tile.at * tileSide) - sight;
    const glm::vec2 high = pointOf(tile.at * tileSide + tileSide - 1) + sight;
    for (const Footprint& garage : collision.garages())
        if (glm::all(glm::lessThan(onPlan(garage.low), high)) && glm::all(glm::lessThan(low, onPlan(garage.high))))
            tile.garages.push_back(&garage);
    m_rastered.clear();
    for (const std::uint32_t triangle : collision.trianglesIn(low, high)) {
        const auto [a, b, c] = collision.mesh().cornersOf(triangle);
        if (collision.face(triangle).isWall)
            tile.walls.push_back({{a, b, c},
                                  glm::min(a, glm::min(b, c)),
                                  glm::max(a, glm::max(b, c)),
                                  glm::normalize(glm::cross(glm::dvec3(b - a), glm::dvec3(c - a))),
                                  triangle});
        const bool isOver =
            std::max({a.x, b.x, c.x}) > low.x + sight - cell && std::min({a.x, b.x, c.x}) < high.x - sight + cell &&
            std::max({a.z, b.z, c.z}) > low.y + sight - cell && std::min({a.z, b.z, c.z}) < high.y - sight + cell;
        if (collision.face(triangle).hasTop && isOver)
            rasterise(tile, tile.tops.emplace_back(triangle));
    }
    m_wallEntries.clear();
    for (const Wall& wall : tile.walls)
        forBinsNear(tile, wall.corners, sight - cell / 2, [&](int bin) { m_wallEntries.emplace_back(bin, &wall); });
    tile.wallBins.assign(tile.walls.empty() ? 0 : binsAcross * binsAcross, m_wallEntries);

    m_byCell.assign(tileCells, m_rastered);
    if (m_samples.size() + m_rastered.size() > m_mostSamples)
        throw TooLarge();
    tile.first[0] = static_cast<SampleId>(m_samples.size());
    for (ColumnId i = 0; i < tileCells; ++i) {
        addLevels(tile, pointOf(tile.at * tileSide + glm::ivec2(i % tileSide, i / tileSide)), m_byCell[i], m_samples);
        tile.first[i + 1] = static_cast<SampleId>(m_samples.size());
        for (const SampleId id : samplesIn(firstColumn + i))
            m_samples[id].column = firstColumn + i;
    }
}

void Ground::binTops(Tile& tile) {
    m_topEntries.clear();
    tile.plans.reserve(tile.tops.size());
    for (const std::uint32_t triangle : tile.tops) {
        const std::array<glm::vec3, 3> corners = collision.mesh().cornersOf(triangle);
        Top& top = tile.plans.emplace_back(Top{{}, triangle});
        const double turn = crossOf(onPlan(corners[1] - corners[0]), onPlan(corners[2] - corners[0])) < 0 ? -1 : 1;
        for (std::size_t side = 0; side < 3; ++side) {
            const glm::dvec2 from = onPlan(corners.at(side));
            const glm::dvec2 along = glm::normalize(glm::dvec2(onPlan(corners.at((side + 1) % 3))) - from) * turn;
            const glm::dvec2 inward(-along.y, along.x);
            top.sides.at(side) = {inward, glm::dot(inward, glm::dvec2(pointOf(tile.at * tileSide)) - from) + seam / 4};
        }
        forBinsNear(tile, corners, seam, [&](int bin) { m_topEntries.emplace_back(bin, &top); });
    }
    tile.topBins.assign(std::size_t{binsAcross} * binsAcross, m_topEntries);
}

void Ground::findTrianglesNear(glm::vec2 point, float reach, std::vector<std::uint32_t>& found) {
    found.clear();
    for (const Wall* wall : wallsNear(columnAt(point)))
        found.push_back(wall->triangle);
    const int steps = static_cast<int>(std::ceil(2 * reach / (cell * binSide)));
    for (int row = 0; row <= steps; ++row) {
        for (int step = 0; step <= steps; ++step) {
            const ColumnId column =
                columnAt(point + (glm::vec2(step, row) * 2.0F / static_cast<float>(steps) - 1.0F) * reach);
            Tile& tile = *m_tiles[column / tileCells];
            if (!tile.topBins.assigned())
                binTops(tile);
            for (const Top* top : tile.topBins[binOf(column)])
                found.push_back(top->triangle);
        }
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
}

std::span<const Sample> Ground::levelsAt(glm::vec2 point) {
    const ColumnId column = columnAt(point);
    Tile& tile = *m_tiles[column / tileCells];
    if (!tile.topBins.assigned())
        binTops(tile);
    m_fragments.clear();
    const glm::vec3 within(point - pointOf(tile.at * tileSide), 1);
    for (const Top* top : tile.topBins[binOf(column)])
        if (std::min({glm::dot(top->sides[0], within), glm::dot(top->sides[1], within),
                      glm::dot(top->sides[2], within)}) >= 0)
            m_fragments.push_back({heightOn(top->triangle, point), top->triangle});
    m_levels.clear();
    addLevels(tile, point, m_fragments, m_levels);
    return m_levels;
}

} // namespace shakedown::containment
