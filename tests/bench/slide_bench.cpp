#include "runner/evaluate/pipeline.h"
#include "sim/slide/apron.h"
#include "tests/support/fixtures.h"

#include <BulletSoftBody/btSoftBody.h>
#include <benchmark/benchmark.h>

namespace shakedown::testing {
namespace {

using particles::Sheet;

constexpr int framesOfALattice = 600;

void countFrames(benchmark::State& state, double frames) {
    state.counters["s_per_frame"] = {frames,
                                     benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

slide::Model defaultSlide() {
    Binder defaults;
    return {slide::bindParameters(defaults), 60};
}

/// With every channel, keyframes and the hash. Target: 0.25 ms a frame.
void delegation(benchmark::State& state, const Texts& assignments, double seconds) {
    const Setup setup = setupOf(sourceFile("scenes/slide.yaml"),
                                {.preset = "delegation", .assignments = assignments, .seconds = seconds});
    for ([[maybe_unused]] const auto iteration : state)
        benchmark::DoNotOptimize(simulate(setup, true));
    countFrames(state, seconds * 60);
}

/// With its pump and its tethers. Target: three times as fast as Bullet.
void latticeAlone(benchmark::State& state) {
    const slide::Model model = defaultSlide();
    for ([[maybe_unused]] const auto iteration : state) {
        slide::Lattice lattice = slide::startLattice(model.parameters.lattice, model.lattice);
        for (int step = 0; step < framesOfALattice * model.substeps; ++step)
            slide::stepLattice(model.parameters, model.lattice, lattice);
        benchmark::DoNotOptimize(lattice);
    }
    countFrames(state, framesOfALattice);
}

void addBulletLinks(const Sheet::Model& sheet, btSoftBody& body) {
    const auto nodeAt = [](std::size_t place) {
        const std::size_t index = place - Sheet::margin;
        return static_cast<int>(index / Sheet::stride * slide::latticeColumns + index % Sheet::stride);
    };
    for (std::size_t kind = 0; kind < Sheet::linkOffsets.size(); ++kind)
        for (std::size_t place = Sheet::margin; place < Sheet::margin + Sheet::places; ++place)
            if (sheet.lengths.at(kind)[place] > 0)
                body.appendLink(nodeAt(place), nodeAt(place + Sheet::linkOffsets.at(kind)));
}

/// Its peer: the same nodes, pins, links and substeps, with one pass, and with no world, faces, tethers or pump.
void bulletSoftBody(benchmark::State& state) {
    const slide::Model model = defaultSlide();
    const Sheet::Model& sheet = model.lattice.sheet;
    std::vector<btVector3> positions;
    std::vector<btScalar> masses;
    for (std::size_t node = 0; node < Sheet::rows * slide::latticeColumns; ++node) {
        const std::size_t place = Sheet::indexOf(node / slide::latticeColumns, node % slide::latticeColumns);
        positions.emplace_back(sheet.rest[0][place], sheet.rest[1][place], sheet.rest[2][place]);
        masses.push_back(sheet.inverseMasses[place] > 0 ? 1 / sheet.inverseMasses[place] : 0);
    }
    btSoftBodyWorldInfo world;
    btSoftBody body(&world, static_cast<int>(positions.size()), positions.data(), masses.data());
    addBulletLinks(sheet, body);
    body.m_cfg.piterations = 1;
    body.m_cfg.collisions = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        for (int step = 0; step < framesOfALattice * model.substeps; ++step) {
            body.predictMotion(sheet.seconds);
            body.solveConstraints();
        }
    }
    countFrames(state, framesOfALattice);
    state.counters["links"] = body.m_links.size();
}

BENCHMARK_CAPTURE(delegation, wholeRun, Texts{}, 30)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(delegation, whileTheyRide, Texts{"shove.first=0"}, 16)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(delegation, neverAsleep, Texts{"solver.sleeping=false"}, 30)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(delegation, noBoundingBox, Texts{"solver.bounding_box=false"}, 30)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK(latticeAlone)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(bulletSoftBody)->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace
} // namespace shakedown::testing
