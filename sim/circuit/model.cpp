#include "sim/circuit/model.h"

namespace shakedown::circuit {

void Modeller::quad(const Material& material, const std::array<glm::dvec3, 4>& corners) {
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    const std::uint32_t part = mesh.partFor({{material.node}, "", material.name, rgb(material.colour)});
    mesh.points.insert(mesh.points.end(), corners.begin(), corners.end());
    mesh.triangles.insert(mesh.triangles.end(),
                          {{{first, first + 1, first + 2}, part}, {{first, first + 2, first + 3}, part}});
}

void Modeller::box(const Material& material, Range along, Range across, Range up) {
    const std::array<glm::dvec2, 4> plan{
        {{along.low, across.low}, {along.low, across.high}, {along.high, across.high}, {along.high, across.low}}};
    const auto at = [&](std::size_t corner, double height) {
        return layout.pointAt(plan.at(corner % 4).x, plan.at(corner % 4).y, height);
    };
    for (std::size_t side = 0; side < 4; ++side)
        quad(material, {at(side, up.low), at(side + 1, up.low), at(side + 1, up.high), at(side, up.high)});
    quad(material, {at(0, up.high), at(1, up.high), at(2, up.high), at(3, up.high)});
}

void Modeller::add(const char* node, const Mesh& coloured) {
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    for (const Mesh::Vertex& vertex : coloured.vertices)
        mesh.points.emplace_back(vertex.position);
    for (std::size_t i = 0; i < coloured.indices.size(); i += 3) {
        const Colour colour = glm::round(coloured.vertices[coloured.indices[i]].colour * 14.0F) / 14.0F;
        mesh.triangles.push_back(
            {{first + coloured.indices[i], first + coloured.indices[i + 1], first + coloured.indices[i + 2]},
             mesh.partFor({{node}, "", "", colour})});
    }
}

RawMesh modelOf(const Layout& layout) {
    Modeller modeller(layout);
    addTrack(modeller);
    addBuildings(modeller);
    addLand(modeller);
    return std::move(modeller.mesh);
}

} // namespace shakedown::circuit
