#include "sim/ground/look/site_drawing.h"

#include "analysis/containment/track_drawing.h"
#include "analysis/driving/car_channels.h"
#include "analysis/terrain/ground_drawing.h"
#include "core/base/hash.h"
#include "core/draw/parts.h"

namespace shakedown::ground {

std::shared_ptr<const Map> Looks::mapOf(const Site& site, const Parameters& parameters) {
    Hash key;
    for (const std::string& text : {site.name, site.floors.usedName, site.floorStamp})
        key.add(text);
    for (const double number :
         Numbers{site.floors.backstop, parameters.floor.shift, parameters.gap.limit, site.spawn.x, site.spawn.y})
        key.add(number);
    for (const glm::vec3& point : site.route ? std::span(site.route->points) : std::span<const glm::vec3>())
        key.add(point.x + 1e4 * point.z);
    return m_maps.get({site.floors.bake, key.value()}, [&] {
        Map map = groundMapOf(site.floors, parameters.gap.limit);
        map.name = site.name;
        const terrain::BakedNode& node = site.floors.bake->near(site.spawn);
        map.start = atHeight(site.spawn, node.exists() ? node.ground : map.low.y);
        if (site.route)
            map.lines = {linesOf(*site.route)};
        return std::make_shared<const Map>(std::move(map));
    });
}

std::vector<Shape> Looks::sceneryOf(const terrain::Floors& floors, const std::shared_ptr<const Map>& map) {
    const std::shared_ptr<const Capture>& capture = floors.bake->capture;
    std::vector<Shape> shapes = *m_points.get(
        capture, [&] { return std::make_shared<const std::vector<Shape>>(terrain::pointShapesOf(*capture)); });
    std::ranges::copy(
        *m_floors.get(map, [&] { return std::make_shared<const std::vector<Shape>>(floorShapesOf(floors, *map)); }),
        std::back_inserter(shapes));
    Mesh backstop;
    addPatch(backstop, onPlan(map->low), onPlan(map->high), floors.backstop - 0.01F, rgb(0x3f4a5c));
    shapes.push_back({.id = "backstop",
                      .layer = "Backstop",
                      .mesh = std::make_shared<const Mesh>(std::move(backstop)),
                      .finish = Shape::Finish::Ground});
    return shapes;
}

Drawing SiteDrawing::drawingAt(const Run& run, double time, bool scenery) const {
    Drawing drawing = containment::viewOf(*m_map);
    drawing.caption = "Red: the " + m_floors.usedName + " is too low. Blue: too high. Amber: height guessed.";
    if (scenery)
        drawing.shapes = m_looks->sceneryOf(m_floors, m_map);
    if (!run.hasFrames())
        return drawing;
    const std::size_t frame = run.drawableFrameAt(time);
    const auto [car, controls] = driving::CarChannels::read(run, frame, m_map->backdrop->space);
    m_car.addTo(drawing, car, controls.steer);
    const Table& table = run.tables.front();
    if (table.find("has_ground")->values[frame] == 0 ||
        table.find("gap.worst")->values[frame] < -1) // The floor would hide the car.
        std::erase_if(drawing.shapes, [](const Shape& shape) { return shape.layer == "Floor"; });
    if (const double gap = table.find("gap.worst")->values[frame];
        std::abs(gap) > m_limit && table.find("wheels_down")->values[frame] > 2)
        drawing.labels.push_back({"Car",
                                  fixedText(std::abs(gap), 2) + " m " + (gap < 0 ? "under" : "over") + " the road",
                                  car.pose.position + glm::vec3(0, 1.2F, 0)});
    return drawing;
}

} // namespace shakedown::ground
