#include "analysis/terrain/ground_map.h"

#include "core/capture/capture_builder.h"

namespace shakedown::terrain {

namespace {

static_assert(Map::tileSide == Field<BakedNode>::side);

/// The node's colour, lit from the north-west so that a capture with no colours still shows its shapes.
std::uint32_t shadedColourAt(const Bake& bake, glm::ivec2 place, const BakedNode& node) {
    const float rise = node.topOrGround() - bake.nodes[place - 1].topOrGround();
    const float light = 0.85F + (std::isnan(rise) ? 0 : std::clamp(rise / bake.cell * 0.3F, -0.35F, 0.15F));
    return packedColour(rgb(node.points > 0 ? node.colour : 0x3a3f48) * light * 255.0F);
}

/// The value of each map layer at one node, in the order of the layers.
std::array<float, 7> layerValuesAt(const Floors& floors, glm::ivec2 finePlace, const BakedNode& fine) {
    const Bake& bake = *floors.bake;
    const glm::ivec2 place = bake.nodeNear(glm::vec2(finePlace) * floors.reference->cell);
    const BakedNode& node = bake.nodes[place];
    glm::vec2 slope{};
    float roughness = 0;
    for (int axis = 0; axis < 2; ++axis) {
        const glm::ivec2 step(axis == 0, axis == 1);
        const float before = bake.nodes[place - step].ground;
        const float after = bake.nodes[place + step].ground;
        slope[axis] = (after - before) / 2 / bake.cell;
        roughness = std::max(std::abs(node.ground - (before + after) / 2), roughness);
    }
    return {floors.disagreementAt(finePlace),
            fine.top - node.ground,
            fine.measured - floors.backstop,
            glm::degrees(std::atan(glm::length(slope))),
            roughness,
            static_cast<float>(node.points) / bake.cell / bake.cell,
            node.isGuessed() ? (node.points > 0 ? 0.0F : 1.0F) : static_cast<float>(missing)};
}

} // namespace

Map groundMapOf(const Floors& floors, double limit) {
    const Bake& bake = *floors.reference;
    const double density = 1 / (bake.capture->spacing * bake.capture->spacing);
    Map map{.name = "Ground",
            .backdrop = std::make_shared<const TriangleMesh>(TriangleMesh{bake.capture->file, bake.capture->space}),
            .cell = bake.cell,
            .low = bake.low,
            .high = bake.high};
    const double scale = niceCeiling(std::max(5 * limit, 0.01));
    map.layers = {
        {.name = "Capture minus floor", .unit = "m", .range = Range{-scale, scale}, .quiet = static_cast<float>(limit)},
        {.name = "Top minus ground", .unit = "m", .range = Range{0, 8}, .quiet = 0.2F},
        {.name = "Capture above backstop", .unit = "m"},
        {.name = "Slope", .unit = "°", .range = Range{0, 20}},
        {.name = "Roughness", .unit = "m", .range = Range{0, 0.04}},
        {.name = "Density", .unit = "/m²", .range = Range{0, niceCeiling(2 * density)}},
        {.name = "Holes",
         .classes = {{"Guessed, under something", rgb(0xf0b429)}, {"Guessed, with no points", rgb(0xe05fd0)}}},
        {.name = "Height", .unit = "m", .isHeight = true}};
    for (const auto& [at, nodes] : bake.nodes.tiles()) {
        const std::vector<float> empty(Map::tileCells, missing);
        Map::Level level{empty, std::vector(map.layers.size() - 1, empty), std::vector<std::uint32_t>(Map::tileCells)};
        for (std::size_t i = 0; i < Map::tileCells; ++i) {
            const BakedNode& node = (*nodes)[i];
            if (!node.exists())
                continue;
            const BakedNode& baked = floors.bake->near(glm::vec2(Field<BakedNode>::nodeOf(at, i)) * bake.cell);
            level.heights[i] = baked.exists() ? baked.ground : node.ground;
            level.colours[i] = shadedColourAt(bake, Field<BakedNode>::nodeOf(at, i), node);
            for (std::size_t layer = 0;
                 const float value : layerValuesAt(floors, Field<BakedNode>::nodeOf(at, i), node))
                level.values[layer++][i] = value;
        }
        map.tiles.push_back({at, {std::move(level)}});
    }
    return map;
}

} // namespace shakedown::terrain
