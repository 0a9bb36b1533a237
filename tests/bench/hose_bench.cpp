#include "tests/support/fixtures.h"

#include <benchmark/benchmark.h>

namespace shakedown::testing {
namespace {

/// The stage that an edit repeats: the probe, every channel, keyframes and the hash.
void hoseSimulated(benchmark::State& state, const Texts& assignments) {
    const Setup setup = setupOf(sourceFile("scenes/hose.yaml"), {.assignments = assignments});
    for ([[maybe_unused]] const auto iteration : state)
        benchmark::DoNotOptimize(simulate(setup, true));
    state.counters["simulated_s"] = {setup.scene.seconds, benchmark::Counter::kIsIterationInvariantRate};
}

/// With the formulas and findings too, the drops and the diagnostics. Target: 100 ms.
void hoseEvaluated(benchmark::State& state) {
    const auto setup = std::make_shared<const Setup>(setupOf(sourceFile("scenes/hose.yaml")));
    for ([[maybe_unused]] const auto iteration : state)
        state.counters["most_drops"] = metricOf(Pipeline().run(setup), "most_drops");
}

void relaxBareRope(std::span<glm::vec3> nodes) {
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const glm::vec3 error = (nodes[i] - nodes[i - 1]) * (1 - 0.2F / glm::distance(nodes[i], nodes[i - 1]));
        nodes[i - 1] += error * (i == 1 ? 0 : 0.5F);
        nodes[i] -= error * (i == 1 ? 1 : 0.5F);
        nodes[i].y = std::max(nodes[i].y, 0.05F);
    }
}

/// Their peer: the same rope as a game would write it, in floats, with a steady push, a floor and nothing kept.
void bareVerletRope(benchmark::State& state) {
    constexpr std::size_t nodes = 22;
    constexpr float step = 1 / 120.0F;
    for ([[maybe_unused]] const auto iteration : state) {
        std::array<glm::vec3, nodes> now{};
        for (std::size_t i = 0; i < nodes; ++i)
            now[i] = {0.2F * static_cast<float>(i), 1.2F, 0};
        std::array<glm::vec3, nodes> before = now;
        for (int frame = 0; frame < 9 * 120; ++frame) {
            for (std::size_t i = 1; i < nodes; ++i)
                now[i] += (now[i] - std::exchange(before[i], now[i])) * (1 - step) +
                          glm::vec3(0, i + 1 == nodes ? 30 : -9.81F, 0) * step * step;
            for (int pass = 0; pass < 9; ++pass)
                relaxBareRope(now);
        }
        benchmark::DoNotOptimize(now);
    }
    state.counters["simulated_s"] = {9, benchmark::Counter::kIsIterationInvariantRate};
}

// Target: 500 times real time.
BENCHMARK_CAPTURE(hoseSimulated, ropeAndNozzle, Texts{"spray.pool=0", "solver.diagnostics=false"})
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK(hoseEvaluated)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(bareVerletRope)->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace
} // namespace shakedown::testing
