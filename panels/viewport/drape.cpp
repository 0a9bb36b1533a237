#include "panels/viewport/drape.h"

#include "core/base/text.h"
#include "core/geometry/plan.h"

#include <cmath>
#include <numbers>

namespace shakedown {
namespace {

constexpr glm::vec3 offTheGround(0, 0.12F, 0);

Mesh sheetOf(const Map& map) {
    Mesh mesh;
    for (const Map::Tile& tile : map.tiles) {
        map.forEachStrip(tile, 0, 0.04F, [&](const Map::Strip& strip) {
            const float rise =
                strip.cells > 1 ? (strip.lastHeight - strip.firstHeight) / static_cast<float>(strip.cells - 1) / 2 : 0;
            const glm::vec3 from =
                atHeight(map.pointOf(strip.first), strip.firstHeight) + offTheGround - glm::vec3(map.cell / 2, rise, 0);
            const glm::vec3 to = atHeight(map.pointOf(strip.first + glm::ivec2(strip.cells - 1, 0)), strip.lastHeight) +
                                 offTheGround + glm::vec3(map.cell / 2, rise, 0);
            const glm::vec3 first = glm::vec3(0, strip.firstTilt, map.cell) / 2.0F;
            const glm::vec3 last = glm::vec3(0, strip.lastTilt, map.cell) / 2.0F;
            mesh.addQuad(from - first, from + first, to + last, to - last,
                         map.layers[0].classes[static_cast<std::size_t>(strip.value)].colour);
        });
    }
    return mesh;
}

} // namespace

std::vector<Shape> shapesOfTraces(const Traces& traces) {
    constexpr std::size_t mostFaint = 600; // More would only be a haze over the track.
    std::vector<Shape> shapes;
    for (const Traces::Group& group : traces.groups) {
        Mesh mesh;
        for (std::size_t line = 0; line < group.lines.size();
             line += group.isFaint ? group.lines.size() / mostFaint + 1 : 1)
            for (const glm::vec3& point : *group.lines[line].points) {
                const auto index = static_cast<std::uint32_t>(mesh.vertices.size());
                if (&point != group.lines[line].points->data())
                    mesh.indices.insert(mesh.indices.end(), {index - 1, index});
                mesh.vertices.push_back({point, group.colour});
            }
        const std::string layer = "Launches: " + lowered(group.label);
        shapes.push_back({.id = layer,
                          .layer = layer,
                          .mesh = std::make_shared<const Mesh>(std::move(mesh)),
                          .finish = Shape::Finish::Lines});
    }
    return shapes;
}

std::shared_ptr<const Mesh> meshOfName(const TriangleMesh& source, const std::string& name) {
    std::vector<bool> isNamed;
    for (const MeshPart& part : source.parts)
        isNamed.push_back(std::ranges::count(part.names(), name) > 0);
    Mesh mesh;
    for (const Triangle& triangle : source.triangles)
        for (std::size_t corner = 0; corner < 3 && isNamed[triangle.part]; ++corner) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({source.points[triangle.corners.at(corner)], rgb(0xfff3b0)});
        }
    return std::make_shared<const Mesh>(std::move(mesh));
}

Drawing drapeOf(const Map& map) {
    Drawing drawing;
    if (!map.layers.empty() && !map.layers[0].classes.empty())
        drawing.shapes.push_back({.id = "drape",
                                  .layer = map.layers[0].name,
                                  .mesh = std::make_shared<const Mesh>(sheetOf(map)),
                                  .finish = Shape::Finish::Tint});
    for (const Map::Lines& lines : map.lines) {
        if (!lines.draped)
            continue;
        Strokes& strokes =
            drawing.strokes.emplace_back(Strokes{lines.layer, lines.layer, {}, 0.025F * lines.weight, false});
        for (const auto& [from, to] : lines.segments)
            strokes.lines.push_back({from + offTheGround * 2.0F, to + offTheGround * 2.0F, lines.colour});
    }
    const glm::vec3 pinHeight(0, 6, 0);
    Strokes pins{"pins", "Marks", {}, 0.05F, false};
    for (const Finding& mark : map.marks) {
        if (mark.spot->label.empty())
            continue;
        pins.lines.push_back({mark.spot->at, mark.spot->at + pinHeight, rgb(0xff3b30)});
        drawing.labels.push_back({"Marks", mark.message.substr(0, mark.message.find(':')), mark.spot->at + pinHeight});
    }
    if (map.start) {
        pins.lines.push_back({*map.start + pinHeight / 2.0F, *map.start + pinHeight, rgb(0xffffff)});
        drawing.labels.push_back({"Marks", "Start", *map.start + pinHeight});
    }
    drawing.strokes.push_back(std::move(pins));
    return drawing;
}

} // namespace shakedown
