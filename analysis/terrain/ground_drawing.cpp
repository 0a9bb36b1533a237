#include "analysis/terrain/ground_drawing.h"

#include "core/base/random.h"

#include <ranges>

namespace shakedown::terrain {

namespace {

/// Vertices at some nodes of a grid, joined wherever there are four together.
class Sheet {
public:
    void add(glm::ivec2 place, const Mesh::Vertex& vertex) {
        m_numbers.at(m_places.emplace_back(place)) = static_cast<std::uint32_t>(m_mesh.vertices.size());
        m_mesh.vertices.push_back(vertex);
    }

    std::shared_ptr<const Mesh> joined() {
        for (const glm::ivec2& place : m_places) {
            const std::array corners{m_numbers[place], m_numbers[place + glm::ivec2(0, 1)],
                                     m_numbers[place + glm::ivec2(1, 0)], m_numbers[place + 1]};
            if (std::ranges::count(corners, UINT32_MAX) == 0)
                m_mesh.indices.insert(m_mesh.indices.end(),
                                      {corners[0], corners[1], corners[2], corners[2], corners[1], corners[3]});
        }
        return std::make_shared<const Mesh>(std::move(m_mesh));
    }

private:
    Mesh m_mesh;
    Field<std::uint32_t> m_numbers{UINT32_MAX};
    std::vector<glm::ivec2> m_places;
};

} // namespace

std::vector<Shape> pointShapesOf(const Capture& capture) {
    constexpr std::size_t mostPoints = 5'000'000;
    constexpr std::size_t mostShapes = 200;
    const int blocksAcross = static_cast<int>(std::sqrt(capture.blocks.size() / mostShapes)) + 1;
    const double kept = static_cast<double>(mostPoints) / static_cast<double>(capture.points.size());
    const auto [lowest, highest] = std::ranges::minmax(capture.points | std::views::take(200'000), {},
                                                       [](const glm::vec3& point) { return point.y; });
    std::map<std::uint64_t, Mesh> meshes;
    Random random(1);
    for (const Capture::Block& block : capture.blocks) {
        for (std::size_t i = block.first; i < block.end && !block.isStray; ++i) {
            const glm::vec3& point = capture.points[i];
            if (kept < 1 && random.next() > kept)
                continue;
            auto& vertices = meshes[keyOf(cellUnder(glm::vec2(block.at) / static_cast<float>(blocksAcross)))].vertices;
            vertices.push_back({point, capture.colours.empty()
                                           ? rampColour((point.y - lowest.y) / (highest.y - lowest.y))
                                           : rgb(capture.colours[i])});
            std::swap(vertices.back(),
                      vertices[static_cast<std::size_t>(random.next() * static_cast<double>(vertices.size()))]);
        }
    }
    std::vector<Shape> shapes;
    for (auto& [key, mesh] : meshes)
        shapes.push_back({.id = "points " + std::to_string(shapes.size()),
                          .layer = "Points",
                          .mesh = std::make_shared<const Mesh>(std::move(mesh)),
                          .finish = Shape::Finish::Points});
    return shapes;
}

std::vector<Shape> floorShapesOf(const Floors& floors, const Map& map) {
    constexpr double mostNodes = 60'000;
    const Bake& bake = *floors.reference;
    const Map::Layer& layer = map.layers.front();
    const int stride = static_cast<int>(std::sqrt(static_cast<double>(bake.nodeCount) / mostNodes)) + 1;
    Sheet floor;
    Sheet faults;
    for (const auto& [at, nodes] : bake.nodes.tiles()) {
        for (std::size_t i = 0; i < nodes->size(); ++i) {
            const BakedNode& node = (*nodes)[i];
            const glm::ivec2 place = Field<BakedNode>::nodeOf(at, i);
            const glm::vec2 point = glm::vec2(place) * bake.cell;
            if (!node.exists() || place % stride != glm::ivec2(0))
                continue;
            const float y = floors.used->heightAt(atHeight(point, node.ground));
            const std::uint32_t colour = node.top < node.ground + 0.3F ? node.colour : 0x6d737c;
            if (!std::isnan(y))
                floor.add(place / stride,
                          {atHeight(point, y), rgb(floors.bake->near(point).isGuessed() ? 0xc9a24a : colour) * 0.85F});
            if (const float off = floors.disagreementAt(place); std::abs(off) > layer.quiet)
                faults.add(place / stride,
                           {atHeight(point, std::fmax(y, node.measured)),
                            rampColour(static_cast<float>((off - layer.range->low) / layer.range->width()), true)});
        }
    }
    return {{.id = "floor",
             .layer = "Floor",
             .mesh = floor.joined(),
             .finish = Shape::Finish::Ground,
             .about = {"The " + floors.usedName}},
            {.id = "faults", .layer = layer.name, .mesh = faults.joined(), .finish = Shape::Finish::Paint}};
}

} // namespace shakedown::terrain
