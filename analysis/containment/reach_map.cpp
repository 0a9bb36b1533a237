#include "analysis/containment/reach_map.h"

#include "analysis/bodies/solid.h"
#include "core/base/text.h"
#include "core/mesh/part_colours.h"

#include <cmath>

namespace shakedown::containment {
namespace {

static_assert(Map::tileSide == Ground::tileSide);

std::optional<Zone> zoneOf(const Sample& sample) {
    if (sample.is(Sample::Allowed))
        return sample.role == Role::Road ? Zone::Road : Zone::Allowed;
    if (sample.is(Sample::Trapped | Sample::Annex))
        return sample.is(Sample::Trapped) ? Zone::Trap : Zone::Annex;
    return sample.is(Sample::Reached) && !sample.is(Sample::Inside | Sample::Exit) ? std::optional(Zone::PastALeak)
                                                                                   : std::nullopt;
}

void addCell(Map::Tile& tile, std::size_t cell, float height, float zone) {
    for (std::size_t number = 0; !std::isnan(height); ++number) {
        if (number == tile.levels.size())
            tile.levels.push_back({std::vector<float>(Map::tileCells, missing), {std::vector<float>(Map::tileCells)}});
        if (Map::Level& level = tile.levels[number]; !(level.heights[cell] < height)) {
            std::swap(level.heights[cell], height);
            std::swap(level.values[0][cell], zone);
        }
    }
}

/// Frames the points, unless they lie so far out on a bare plain that what is built on it would be a dot.
void frame(const std::vector<glm::vec3>& points, Map& map) {
    physics::Bounds bounds;
    for (const glm::vec3& point : points)
        bounds.add(point);
    if (!bounds.empty() && glm::length(bounds.size()) < 5 * glm::distance(map.low, map.high))
        std::tie(map.low, map.high) = std::pair(bounds.low, bounds.high);
}

/// Adds a small cross at each point.
void addDashes(const std::vector<glm::vec3>& points, float length, Map::Lines& lines) {
    for (const glm::vec3& point : points)
        for (const glm::vec3& half : {glm::vec3(length, 0, length) / 3.0F, glm::vec3(length, 0, -length) / 3.0F})
            lines.segments.push_back({point - half, point + half});
}

std::string listText(const Numbers& numbers) {
    Texts texts;
    std::ranges::transform(numbers, std::back_inserter(texts), exactText);
    return "[" + joined(texts, ",") + "]";
}

} // namespace

Map bareMapOf(const std::shared_ptr<const TriangleMesh>& mesh, const std::vector<Role>& roles) {
    Map map{.backdrop = mesh, .partRoles = roles};
    for (std::size_t part = 0; part < roles.size(); ++part) {
        const bool hidden = roles[part] == Role::Ignored || std::ranges::count(mesh->parts[part].nodes, sealNode) > 0;
        map.partColours.push_back(hidden ? std::nullopt : std::optional(colourOf(mesh->parts[part])));
    }
    // Ignore the outermost 1% of corners, so that a sky box or a stray triangle does not shrink the track to a dot.
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<float> values;
        for (std::size_t i = 0; i < mesh->triangles.size(); i += mesh->triangles.size() / 5000 + 1)
            for (const glm::vec3& corner : mesh->cornersOf(i))
                values.push_back(corner[axis]);
        for (const auto& [end, rank] :
             {std::pair(&map.low, values.size() / 100), {&map.high, values.size() - 1 - values.size() / 100}}) {
            std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
            (*end)[axis] = values[rank];
        }
    }
    return map;
}

Map reachMapOf(const Audit& audit, const std::vector<Outline>& outlines) {
    const Ground& ground = audit.ground;
    Map map = bareMapOf(ground.collision.sharedMesh(), ground.collision.roles());
    map.anchor = ground.anchor();
    map.cell = ground.cell;
    map.start = ground.positionOf(audit.reach.reached().front());
    map.layers = {{"Reach",
                   "",
                   {{"Road", rgb(0x2f8fe0)},
                    {"Allowed", rgb(0x2fd0a8)},
                    {"Trap", rgb(0xe05fd0)},
                    {"Past a leak", rgb(0xf08a3c)},
                    {"Annex", rgb(0xf0e442)}}},
                  {"Height", "m", {}, true}};
    for (SampleId id = 0; id < ground.size(); ++id) {
        const std::optional<Zone> zone = zoneOf(ground[id]);
        if (!zone)
            continue;
        const ColumnId column = ground[id].column;
        map.tiles.resize(std::max<std::size_t>(map.tiles.size(), column / Ground::tileCells + 1));
        Map::Tile& tile = map.tiles[column / Ground::tileCells];
        if (tile.levels.empty())
            tile.at = ground.cellOf(column - column % Ground::tileCells) / Map::tileSide;
        addCell(tile, column % Ground::tileCells, ground[id].y, static_cast<float>(*zone));
    }
    std::erase_if(map.tiles, [](const Map::Tile& tile) { return tile.levels.empty(); });

    map.lines = {
        {"Outline", rgb(0xffffff), 1}, {"Walls that face away", rgb(0xffc233), 3}, {"Leaks", rgb(0xff3b30), 3}};
    std::vector<glm::vec3> edge;
    for (const Outline& outline : outlines) {
        edge.insert(edge.end(), outline.begin(), outline.end());
        std::size_t from = 0;
        for (const std::size_t corner : cornersOf(outline, ground.cell / 4))
            for (std::size_t to = 0; from < corner; from = to) // In short lengths, to follow the ground.
                map.lines[0].segments.push_back({outline[from], outline[to = std::min(from + 12, corner)]});
    }
    frame(edge, map);
    for (const BackwardWall& wall : audit.faults.backwardWalls)
        addDashes(wall.points, ground.cell, map.lines[1]);
    for (const Leak& leak : audit.faults.leaks)
        addDashes(leak.crossings, ground.cell, map.lines[2]);
    std::erase_if(map.lines, [](const Map::Lines& lines) { return lines.segments.empty(); });
    return map;
}

void addPanels(const std::vector<Panel>& panels, Map& map) {
    std::array<Map::Lines, 4> steps{{{"Seal: ribbons", rgb(0x22d3ee), 1.5F, false},
                                     {"Seal: fence backings", rgb(0xb48cff), 2, false},
                                     {"Seal: raised barriers", rgb(0x9be15d), 1, false},
                                     {"Seal: garage boxes", rgb(0xff9ec4), 2, false}}};
    for (const Panel& panel : panels)
        steps.at(static_cast<std::size_t>(panel.step))
            .segments.push_back(
                {atHeight(panel.line.from, panel.bottoms[0]), atHeight(panel.line.to, panel.bottoms[1])});
    std::erase_if(map.lines, [](const Map::Lines& lines) { return lines.layer == "Outline"; });
    for (const std::size_t step : {2, 1, 0, 3})
        if (!steps.at(step).segments.empty())
            map.lines.insert(map.lines.end(), steps.at(step));
}

std::string netOf(const Map& map, const NetRules& rules) {
    constexpr float tolerance = 0.25F; // m
    const Space& space = map.backdrop->space;
    const auto heightOf = [&](float y) {
        return snapped(space.toFile({0, y, 0})[space.heightAxis()], niceCeiling(0.05 / space.scale));
    };
    std::vector<Numbers> strips;
    for (const Map::Tile& tile : map.tiles) {
        Map::Tile allowed = tile;
        for (Map::Level& level : allowed.levels)
            for (float& zone : level.values[0])
                zone = zone <= static_cast<float>(Zone::Allowed) ? 0 : 1;
        map.forEachStrip(allowed, 0, tolerance, [&](const Map::Strip& strip) {
            if (strip.value == 0)
                strips.push_back({space.rowSign() * strip.first.y + 0.0, 1.0 * strip.first.x, 1.0 * strip.cells,
                                  heightOf(strip.firstHeight), heightOf(strip.lastHeight)});
        });
    }
    std::ranges::sort(strips);
    Texts rows;
    std::ranges::transform(strips, std::back_inserter(rows), listText);
    const Numbers origin = space.listed(atHeight(map.anchor, 0));
    const auto field = [](const char* name, double value) {
        return jsonQuoted(name) + ":" + exactText(withoutNoise(value));
    };
    return "{\"format\":\"shakedown-net\",\"version\":1,\"up\":" + jsonQuoted(upAxisName(space.up)) +
           ",\n\"rules\":{\"out\":{" + field("for", rules.outFor) + "},\"under\":{" +
           field("by", rules.underBy / space.scale) + "," + field("for", rules.underFor) + "},\"perched\":{" +
           field("by", rules.perchedBy / space.scale) + "," + field("for", rules.perchedFor) +
           "}},\n\"origin\":" + listText({origin[0], origin[space.up == UpAxis::Z ? 1 : 2]}) + "," +
           field("cell", snapped(map.cell, 1e-6) / space.scale) + ",\n\"strips\":[" + joined(rows, ",") + "]}\n";
}

} // namespace shakedown::containment
