#include "analysis/explore/coverage.h"

#include "analysis/bodies/level.h"

namespace shakedown::explore {
namespace {

LevelSketch sketchOf(const physics::History& history, bool isFlat) {
    constexpr std::size_t mostTriangles = 40'000;
    constexpr std::size_t mostRows = 40;
    const physics::Level level(history);
    LevelSketch sketch;
    for (const physics::Level::Piece& piece : level.pieces()) {
        if (piece.bounds.empty() || !piece.existsAt(history.steps() - 1) || sketch.triangles.size() > mostTriangles)
            continue;
        const auto placed = [&](glm::vec3 point) -> glm::vec3 {
            return history.placement() * glm::vec4(piece.state->toWorld(point), 1);
        };
        const std::vector<glm::vec3> ends = edgesOf(*piece.collider, isFlat);
        for (std::size_t i = 0; i + 1 < ends.size(); i += 2)
            sketch.lines.push_back({placed(ends[i]), placed(ends[i + 1])});
        const Mesh mesh = meshOf(*piece.collider, isFlat, {}, 1, mostRows);
        const auto corner = [&](std::size_t i) { return placed(mesh.vertices[mesh.indices[i]].position); };
        for (std::size_t i = 0; i + 2 < std::min(mesh.indices.size(), 3 * mostTriangles); i += 3)
            sketch.triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    }
    std::ranges::stable_sort(sketch.triangles, {}, [](const auto& it) { return it[0].y + it[1].y + it[2].y; });
    return sketch;
}

} // namespace

LevelSketch sketchOf(const Run& run) {
    if (!run.world || !run.hasFrames())
        return {};
    const Axis& clock = run.tables.front().axis;
    LevelSketch sketch = sketchOf({*run.world, run.world->bodies, clock}, run.world->info.isFlat);
    if (sketch.triangles.empty() && sketch.lines.empty() && !run.world->info.isFlat)
        return sketchOf({*run.world, run.world->meshes, clock}, false);
    return sketch;
}

void Coverage::setCells(const Archive& archive) {
    cells.clear();
    physics::Bounds bounds;
    for (const auto& [key, place] : archive.places()) {
        cells.push_back({glm::vec3(key[0], key[1], key[2]) * size, place.visits});
        bounds.add(place.at);
    }
    isSeenFromSide = bounds.size().z < size;
}

} // namespace shakedown::explore
