#include "analysis/profile/stall.h"
#include "sim/hill/generator.h"
#include "sim/hill/race.h"
#include "tests/support/fixtures.h"

#include <benchmark/benchmark.h>

namespace shakedown::testing {
namespace {

constexpr std::size_t sweepSamples = 7390;

hill::Parameters uncappedParameters() {
    const Setup setup = setupOf(sourceFile("scenes/hill.yaml"), {.preset = "uncapped"});
    Binder binder(setup.tuning);
    return hill::bindParameters(binder);
}

benchmark::Counter timesRealTime(double simulatedSeconds) {
    return {simulatedSeconds, benchmark::Counter::kIsIterationInvariantRate};
}

/// Road, audit, every channel, keyframes, events and the hash. Target: 5,000 times real time.
void raceRecorded(benchmark::State& state) {
    const Setup setup = setupOf(sourceFile("scenes/hill.yaml"));
    double seconds = 0;
    for ([[maybe_unused]] const auto iteration : state)
        seconds = simulate(setup, true)->duration();
    state.counters["simulated_s"] = timesRealTime(seconds);
}

/// Its peer: the same steps, with nothing built and nothing kept.
void raceBareLoop(benchmark::State& state) {
    Binder defaults;
    const hill::Parameters parameters = hill::bindParameters(defaults);
    const hill::Model model(parameters, hill::generateRoad(parameters.road, 0), 120);
    int steps = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        hill::Race race = hill::startRace(model, 0);
        for (steps = 0; race.player.phase != hill::Cart::Phase::Finished; ++steps)
            hill::advance(model, hill::decide(model, race, std::nullopt), race);
    }
    state.counters["simulated_s"] = timesRealTime(steps / 120.0);
}

/// The generator at every half metre, and the bands and threshold for both surfaces. Target: 1 ms.
void stallSweep(benchmark::State& state) {
    const hill::Parameters parameters = uncappedParameters();
    for ([[maybe_unused]] const auto iteration : state) {
        const Numbers samples = hill::Generator(parameters.road, 0).grades(hill::surveySpacing, sweepSamples);
        const Column grades = columnOf(sweepSamples, [&](std::size_t row) { return samples[row]; });
        const Axis axis = evenAxis("along", "m", 1 / hill::surveySpacing, sweepSamples);
        for (const bool grass : {true, false}) {
            const auto rule = [&](double grade) { return hill::startAcceleration(parameters.cart, grade, grass); };
            state.counters["stall_m"] = findStalls(axis, grades, rule, Severity::Failure).length;
        }
    }
}

/// Its peer: the throwaway script that a developer would write, under Node, timed from within once it is warm.
void stallSweepInNode(benchmark::State& state) {
    Scratch scratch;
    runShakedown(
        {"export", sourceFile("scenes/hill.yaml"), "--preset", "uncapped", "--to", scratch.path("tuning.mjs")});
    const std::string script = scratch.write("sweep.mjs", R"(import { tuning } from './tuning.mjs';
const { road, cart } = tuning;
function gradeAt(s) {
  const after = road.base_distances.findIndex((knot) => knot > s);
  const share = (s - road.base_distances[after - 1]) / (road.base_distances[after] - road.base_distances[after - 1]);
  let grade = road.base_grades[after - 1] + (road.base_grades[after] - road.base_grades[after - 1]) * share;
  for (let i = 0; i < 3; i++) {
    const d = (s - road.length * (0.24 + 0.24 * i) - road.crest_offset) / road.crest_width;
    if (Math.abs(d) < 1.6) grade += road.crest_height * (1 - d * d) * Math.cos(2.1 * d);
  }
  return Math.min(grade, road.grade_ceiling);
}
function sweep() {
  const grades = Array.from({ length: 7390 }, (_, i) => gradeAt(i / 2));
  return [1, cart.grass_rolling].map((surface) =>
    grades.filter((grade) => -cart.gravity * cart.gravity_gain * grade <= cart.rolling * surface).length / 2);
}
for (let i = 0; i < 50; i++) sweep();
const start = performance.now();
for (let i = 0; i < 200; i++) sweep();
console.log(JSON.stringify({ seconds: (performance.now() - start) / 200 / 1000, length: sweep()[0] }));
)");
    for ([[maybe_unused]] const auto iteration : state) {
        const QJsonObject result = runProgram("node", {script}).json();
        if (result.isEmpty())
            return state.SkipWithError("node did not run the script");
        state.SetIterationTime(result["seconds"].toDouble());
        state.counters["stall_m"] = result["length"].toDouble();
    }
}

BENCHMARK(raceRecorded)->Unit(benchmark::kMillisecond)->UseRealTime()->MinTime(2);
BENCHMARK(raceBareLoop)->Unit(benchmark::kMillisecond)->UseRealTime()->MinTime(2);
BENCHMARK(stallSweep)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(stallSweepInNode)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(3);

} // namespace
} // namespace shakedown::testing
