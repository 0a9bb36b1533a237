#include "panels/viewport/drape.h"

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
