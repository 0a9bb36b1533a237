#include "analysis/containment/track_drawing.h"

#include "core/mesh/part_colours.h"
#include "core/run/map.h"

namespace shakedown::containment {
namespace {

/// One mesh for each layer and texture. `looks` has each part's layer and colour.
auto meshesOf(const TriangleMesh& source, const std::vector<std::pair<std::size_t, Colour>>& looks) {
    std::map<std::pair<std::size_t, int>, Mesh> meshes;
    // For each point: the part that it was last copied for, and the index of the copy.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> copies(source.points.size(), {UINT32_MAX, 0});
    for (std::size_t i = 0; i < source.triangles.size(); ++i) {
        const Triangle& triangle = source.triangles[i];
        const auto& [layer, colour] = looks[triangle.part];
        const Texturing::Face face = i < source.texturing.faces.size() ? source.texturing.faces[i] : Texturing::Face();
        Mesh& mesh = meshes[{layer, face.texture}];
        for (const std::uint32_t corner : triangle.corners) {
            const auto next = static_cast<std::uint32_t>(mesh.vertices.size());
            if (face.texture < 0 && copies[corner].first != triangle.part)
                copies[corner] = {triangle.part, next};
            mesh.indices.push_back(face.texture < 0 ? copies[corner].second : next);
            if (mesh.indices.back() == next)
                mesh.vertices.push_back({source.points[corner], colour});
        }
        if (face.texture >= 0) {
            mesh.texture = source.texturing.textures[face.texture];
            mesh.uvs.insert(mesh.uvs.end(), face.uvs.begin(), face.uvs.end());
        }
    }
    return meshes;
}

} // namespace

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
    std::vector<Shape> shapes;
    for (auto& [key, mesh] : meshesOf(source, looks)) {
        const auto [layer, texture] = key;
        const bool isGround =
            layer == static_cast<std::size_t>(Role::Outside) || layer == static_cast<std::size_t>(Role::Road);
        const Shape::Finish lit = isGround ? Shape::Finish::Ground : Shape::Finish::Solid;
        shapes.push_back({.id = layers[layer] + (texture < 0 ? "" : " " + std::to_string(texture)),
                          .layer = layers[layer],
                          .mesh = std::make_shared<const Mesh>(std::move(mesh)),
                          .finish = layer + 1 == layers.size() ? Shape::Finish::Tint : lit});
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
