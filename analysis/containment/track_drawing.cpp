#include "analysis/containment/track_drawing.h"

#include "core/mesh/part_colours.h"
#include "core/run/map.h"

namespace shakedown::containment {
std::vector<Shape> trackShapesOf(const Map& map) {
    const TriangleMesh& source = *map.backdrop;
    const Texts layers{"Other parts", "Outside ground", "Road",          "Barriers",
                       "Fences",      "Garages",        "Ignored parts", "Seal"};
    std::vector<std::pair<std::size_t, Colour>> looks;
    for (std::size_t part = 0; part < source.parts.size(); ++part) {
        const bool seals = std::ranges::count(source.parts[part].nodes, sealNode) > 0;
        looks.emplace_back(seals ? layers.size() - 1 : static_cast<std::size_t>(map.partRoles[part]),
                           colourOf(source.parts[part]));
    }
    std::vector<Mesh> meshes(layers.size());
    // For each point: the part that it was last copied for, and the index of the copy.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> copies(source.points.size(), {UINT32_MAX, 0});
    for (const Triangle& triangle : source.triangles) {
        Mesh& mesh = meshes[looks[triangle.part].first];
        for (const std::uint32_t corner : triangle.corners) {
            if (copies[corner].first != triangle.part) {
                copies[corner] = {triangle.part, static_cast<std::uint32_t>(mesh.vertices.size())};
                mesh.vertices.push_back({source.points[corner], looks[triangle.part].second});
            }
            mesh.indices.push_back(copies[corner].second);
        }
    }
    std::vector<Shape> shapes;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const bool isGround = i == static_cast<std::size_t>(Role::Outside) || i == static_cast<std::size_t>(Role::Road);
        const Shape::Finish lit = isGround ? Shape::Finish::Ground : Shape::Finish::Solid;
        if (!meshes[i].indices.empty())
            shapes.push_back({.id = layers[i],
                              .layer = layers[i],
                              .mesh = std::make_shared<const Mesh>(std::move(meshes[i])),
                              .finish = i + 1 == layers.size() ? Shape::Finish::Tint : lit});
    }
    return shapes;
}

Drawing viewOf(const Map& map) {
    const glm::vec3 middle = (map.low + map.high) / 2.0F;
    return {.optionalLayers = {"Ignored parts"},
            .subject = {map.start.value_or(middle), {0.5F, -0.3F, -0.8F}, 14},
            .overview = Subject{middle, glm::normalize(glm::vec3(-0.3F, -0.85F, -1)),
                                std::max(glm::distance(map.low, map.high) * 0.8F, 10.0F)}};
}

} // namespace shakedown::containment
