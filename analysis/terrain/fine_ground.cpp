#include "analysis/terrain/fine_ground.h"

#include <numeric>

namespace shakedown::terrain {

FineGround::FineGround(const Window& own, const Window& about, const RoughGround& rough, const BakeRules& rules,
                       float cell, std::vector<std::uint8_t>& isGround)
    : m_own(own), m_rules(rules), m_cell(cell) {
    const Window near{own.capture, glm::max(own.first - 1, about.first), glm::min(own.end + 1, about.end)};
    m_first = cellUnder(near.low() / cell);
    m_ground = Grid(cellUnder((near.low() + near.size()) / cell) + 2 - m_first);
    m_nodes.resize(m_ground.values.size());
    m_justOver.resize(m_nodes.size());
    near.forBlocks([&](const Capture::Block& block) {
        const bool isOwn =
            glm::all(glm::greaterThanEqual(block.at, own.first)) && glm::all(glm::lessThan(block.at, own.end));
        gather(block, rough, isOwn ? &isGround : nullptr);
    });
    measure(rough);
    if (std::ranges::all_of(m_nodes, &BakedNode::isGuessed)) // As in a thicket, or a model that is far too small.
        for (std::size_t i = 0; i < m_nodes.size(); ++i)
            m_ground.values[i] = rough.heightAt(glm::vec2(m_first + m_ground.cellOf(i)) * cell);
    m_ground = filled(std::move(m_ground));
    smooth();
    findCover(about, rough);
}

void FineGround::gather(const Capture::Block& block, const RoughGround& rough, std::vector<std::uint8_t>* isGround) {
    constexpr float perSlope = 1.25F; // Metres of extra band per unit of slope, where heights are less certain.
    constexpr float skirt = 0.5F;     // m
    const Capture& capture = m_own.capture;
    const float narrowing = std::clamp(capture.spacing, 0.4F, 1.0F);
    for (std::size_t i = block.first; i < block.end; ++i) {
        const glm::vec3& point = capture.points[i];
        const std::size_t index = m_ground.indexOf(
            glm::clamp(cellUnder(onPlan(point) / m_cell + 0.5F) - m_first, glm::ivec2(0), m_ground.size - 1));
        BakedNode& node = m_nodes[index];
        if (node.points++ == 0 || point.y > node.top) {
            node.top = point.y;
            node.colour = capture.colours.empty() ? 0xb8b4a8 : capture.colours[i];
        }
        const float rise = point.y - rough.heightAt(onPlan(point));
        const float band = (static_cast<float>(m_rules.band) + perSlope * rough.slopeAt(onPlan(point))) * narrowing;
        if (std::abs(rise) < band)
            m_rises.push_back({static_cast<std::uint32_t>(index), rise});
        m_justOver[index] += rise >= band && rise < band + skirt ? 1 : 0;
        if (isGround)
            (*isGround)[i] = std::abs(rise) < band ? 1 : 0;
    }
}

/// Sets each node's height from the median of its ground points. The foot of a wall or a car reaches into the band and
/// would raise the floor, so such nodes are left to be guessed.
void FineGround::measure(const RoughGround& rough) {
    std::vector<std::uint32_t> starts(m_nodes.size() + 1);
    for (const Rise& rise : m_rises)
        ++starts[rise.node];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<float> rises(m_rises.size());
    for (const Rise& rise : std::exchange(m_rises, {}))
        rises[--starts[rise.node]] = rise.by;
    for (std::size_t i = 0; i < m_nodes.size(); ++i) {
        const std::span own = std::span(rises).subspan(starts[i], starts[i + 1] - starts[i]);
        if (own.size() <= std::size_t{m_justOver[i]} * 8)
            continue;
        std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2);
        const float upper = own[own.size() / 2];
        const float lower = own.size() % 2 == 1 ? upper : std::ranges::max(own.first(own.size() / 2));
        m_ground.values[i] = m_nodes[i].measured =
            rough.heightAt(glm::vec2(m_first + m_ground.cellOf(i)) * m_cell) + (lower + upper) / 2;
    }
}

/// Moves each node towards the mean of each pair of opposite neighbours. This keeps slopes, and does not cross a kerb.
void FineGround::smooth() {
    constexpr int rounds = 2;
    const std::ptrdiff_t row = m_ground.size.x;
    for (int round = 0; round < rounds; ++round) {
        const Grid before = m_ground;
        for (int z = 1; z + 1 < before.size.y; ++z) {
            for (int x = 1; x + 1 < before.size.x; ++x) {
                const float* node = &before.values[before.indexOf({x, z})];
                for (const std::ptrdiff_t step : {std::ptrdiff_t{1}, row, row - 1, row + 1})
                    if (const float bump = *node - (node[step] + node[-step]) / 2; std::abs(bump) < m_rules.smoothing)
                        m_ground[{x, z}] -= bump / 6;
            }
        }
    }
}

/// Decides where there is a floor: wherever there are points, across bays, and over any fully enclosed hole.
void FineGround::findCover(const Window& about, const RoughGround& rough) {
    const int radius = static_cast<int>(std::max<double>(m_rules.fill / 2, 2 * about.capture.spacing) / rough.cell) + 1;
    m_coverCell = rough.cell;
    m_coverLow = about.low() - static_cast<float>(radius + 2) * m_coverCell;
    m_cover = Grid(rough.heights.size + 2 * (radius + 2), 0);
    about.forBlocks([&](const Capture::Block& block) {
        for (const glm::vec3& point : about.capture.pointsIn(block))
            m_cover[glm::clamp(glm::ivec2((onPlan(point) - m_coverLow) / m_coverCell), glm::ivec2(0),
                               m_cover.size - 1)] = 1;
    });
    for (int step = 1; step <= radius; ++step)
        dilate(m_cover, step);
    Grid inside(m_cover.size, 1);
    inside[{0, 0}] = 0;
    for (std::vector<glm::ivec2> open{{0, 0}}; !open.empty();) {
        const glm::ivec2 cell = open.back();
        open.pop_back();
        m_cover.forAround(cell, 1, [&](glm::ivec2 other) {
            if (inside[other] > 0 && m_cover[other] == 0)
                inside[open.emplace_back(other)] = 0;
        });
    }
    for (int step = 1; step <= radius; ++step)
        erode(inside, step);
    m_cover = std::move(inside);
}

void FineGround::forOwnNodes(const std::function<void(glm::ivec2 place, const BakedNode& node)>& visit) const {
    for (int z = 0; z < m_ground.size.y; ++z) {
        for (int x = 0; x < m_ground.size.x; ++x) {
            const glm::vec2 point = glm::vec2(m_first + glm::ivec2(x, z)) * m_cell;
            const glm::ivec2 block = cellUnder(point / Capture::blockSide);
            BakedNode node = m_nodes[m_ground.indexOf({x, z})];
            node.ground = m_ground[{x, z}];
            if (node.exists() && glm::all(glm::greaterThanEqual(block, m_own.first)) &&
                glm::all(glm::lessThan(block, m_own.end)) &&
                (node.points > 0 || m_cover.clamped(cellUnder((point - m_coverLow) / m_coverCell)) > 0))
                visit(m_first + glm::ivec2(x, z), node);
        }
    }
}

} // namespace shakedown::terrain
