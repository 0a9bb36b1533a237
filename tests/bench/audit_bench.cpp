#include "analysis/containment/containment.h"
#include "core/mesh/glb_writer.h"
#include "core/run/map.h"
#include "core/run/recorder.h"
#include "runner/evaluate/pipeline.h"
#include "tests/support/fixtures.h"

#include <benchmark/benchmark.h>
#include <recastnavigation/Recast.h>

#include <map>

namespace shakedown::testing {
namespace {

/// Adds triangles to the land, by cutting some in three, until there are this many.
void refineLand(TriangleMesh& mesh, const std::vector<Role>& roles, std::size_t wanted) {
    for (std::size_t i = 0; mesh.triangles.size() < wanted; ++i) {
        const auto [corners, part] = mesh.triangles[i];
        if (roles[part] != Role::Outside)
            continue;
        const auto middle = static_cast<std::uint32_t>(mesh.points.size());
        mesh.points.push_back((mesh.points[corners[0]] + mesh.points[corners[1]] + mesh.points[corners[2]]) / 3.0F);
        mesh.triangles[i].corners[2] = middle;
        mesh.triangles.insert(mesh.triangles.end(),
                              {{{corners[1], corners[2], middle}, part}, {{corners[2], corners[0], middle}, part}});
    }
}

/// The shipped circuit, with 129,000 triangles. With `copies`, that many stand in a row, each with a road on stilts
/// from its starting grid to the next.
TrackInput circuitOf(bool sealed, int copies) {
    const Outcome outcome = runOnce(setupOf(sourceFile("scenes/circuit.yaml"), {sealed ? "" : "unsealed"}));
    const Map& map = *outcome.run.maps.back();
    TriangleMesh one = *map.backdrop;
    refineLand(one, map.partRoles, 129'000);
    TriangleMesh all = one;
    const auto road = static_cast<std::uint32_t>(std::ranges::find(map.partRoles, Role::Road) - map.partRoles.begin());
    constexpr float apart = 1700;
    const auto addDeck = [&](glm::vec3 from, glm::vec3 to, glm::vec3 half) {
        const auto first = static_cast<std::uint32_t>(all.points.size());
        all.points.insert(all.points.end(), {from - half, from + half, to + half, to - half});
        all.triangles.insert(all.triangles.end(),
                             {{{first, first + 1, first + 2}, road}, {{first, first + 2, first + 3}, road}});
    };
    for (int copy = 0; copy < copies; ++copy) {
        const glm::vec3 shift(apart * static_cast<float>(copy), 0, 0);
        const auto first = static_cast<std::uint32_t>(all.points.size());
        for (std::size_t i = 0; copy > 0 && i < one.points.size(); ++i)
            all.points.push_back(one.points[i] + shift);
        for (std::size_t i = 0; copy > 0 && i < one.triangles.size(); ++i)
            for (std::uint32_t& corner : all.triangles.emplace_back(one.triangles[i]).corners)
                corner += first;
        const glm::vec3 foot = *map.start + shift + glm::vec3(-150, 0.5F, 0);
        addDeck(foot, foot + glm::vec3(0, 60, -60), {2, 0, 0});
        addDeck(foot + glm::vec3(-2, 60, -62), foot + glm::vec3(apart, 60, -62), {0, 0, 2});
    }
    const glm::dvec3 start = all.space.toFile(*map.start);
    return {std::make_shared<const TriangleMesh>(std::move(all)), outcome.setup->scene.track.roles, start};
}

/// With its leaks, traps, routes, outline, map and findings. Target: no longer than Recast, and twelve times as long
/// for ten times the track.
void auditCircuit(benchmark::State& state, bool sealed, int copies) {
    const TrackInput track = circuitOf(sealed, copies);
    Binder defaults;
    const containment::Rules rules = containment::bindRules(defaults);
    for ([[maybe_unused]] const auto iteration : state) {
        Recorder recorder(false);
        containment::auditInto(track, rules, recorder, {});
        for (const Metric& metric : recorder.snapshot(true).metrics)
            if (metric.name == "leaks" || metric.name == "reachable_area")
                state.counters[metric.name] = metric.value;
    }
    state.counters["triangles"] = static_cast<double>(track.mesh->triangles.size());
}

/// Its peer: one field of 1 m cells, 0.1 m high, rasterised, filtered and compacted, with no flood.
void recastVoxelises(benchmark::State& state) {
    const auto mesh = circuitOf(true, 0).mesh;
    std::vector<int> corners;
    for (const Triangle& triangle : mesh->triangles)
        corners.insert(corners.end(), triangle.corners.begin(), triangle.corners.end());
    const float* points = &mesh->points.front().x;
    const auto pointCount = static_cast<int>(mesh->points.size());
    const auto count = static_cast<int>(mesh->triangles.size());
    for ([[maybe_unused]] const auto iteration : state) {
        rcContext context(false);
        glm::vec3 low{};
        glm::vec3 high{};
        glm::ivec2 cells{};
        rcCalcBounds(points, pointCount, &low.x, &high.x);
        rcCalcGridSize(&low.x, &high.x, 1, &cells.x, &cells.y);
        const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield*)> field(rcAllocHeightfield(), rcFreeHeightField);
        const std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> compact(
            rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        std::vector<unsigned char> areas(count);
        rcCreateHeightfield(&context, *field, cells.x, cells.y, &low.x, &high.x, 1, 0.1F);
        rcMarkWalkableTriangles(&context, 60, points, pointCount, corners.data(), count, areas.data());
        rcRasterizeTriangles(&context, points, pointCount, corners.data(), areas.data(), count, *field, 8);
        rcFilterLowHangingWalkableObstacles(&context, 8, *field);
        rcFilterLedgeSpans(&context, 15, 8, *field);
        rcFilterWalkableLowHeightSpans(&context, 15, *field);
        rcBuildCompactHeightfield(&context, 15, 8, *field, *compact);
        state.counters["spans"] = compact->spanCount;
    }
}

/// The real command, which also loads, seals and audits again. Target: 300 MB.
void auditCommandsMemory(benchmark::State& state) {
    Scratch scratch;
    const TrackInput track = circuitOf(false, 0);
    const Texts arguments{"-f",
                          "%M",
                          "-o",
                          scratch.path("peak"),
                          shakedownProgram(),
                          "audit",
                          scratch.write("a.glb", glbOf(*track.mesh)),
                          "--road",
                          "asphalt|kerb",
                          "--outside",
                          "terrain",
                          "--start=" + exactText(track.start->x) + "," + exactText(track.start->y) + "," +
                              exactText(track.start->z),
                          "--seal",
                          scratch.path("b.glb")};
    for ([[maybe_unused]] const auto iteration : state)
        if (runProgram("time", arguments).code != 0)
            return state.SkipWithError("the track was not sealed");
    state.counters["peak_MiB"] = std::stod(contentOf(scratch.path("peak"))) / 1024;
}

BENCHMARK_CAPTURE(auditCircuit, asDrawn, false, 0)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(10);
BENCHMARK_CAPTURE(auditCircuit, sealed, true, 0)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(10);
BENCHMARK_CAPTURE(auditCircuit, oneInARow, false, 1)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(10);
BENCHMARK_CAPTURE(auditCircuit, tenInARow, false, 10)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(2);
BENCHMARK(recastVoxelises)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(10);
BENCHMARK(auditCommandsMemory)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(2);

} // namespace
} // namespace shakedown::testing
