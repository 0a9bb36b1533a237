#include "core/base/parallel.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "runner/study/sweep.h"
#include "tests/support/fixtures.h"

#include <benchmark/benchmark.h>

namespace shakedown::testing {
namespace {

double middleOf(Numbers values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// The same runs four ways, taking turns: bare on one thread and on two, which is the peer, and swept by one job and by
/// two. Targets: one job within 10% of the peer, and two 1.8× as fast as one.
void sweepOf(benchmark::State& state, const char* scene, const char* vary) {
    const Setup setup = setupOf(sourceFile(scene));
    const SweepSettings settings{.vary = {Variation::from(vary, {})}, .seeds = 4};
    const study::SweepPlan plan(setup, settings);
    std::vector<std::shared_ptr<const Setup>> ready;
    for (std::size_t i = 0; i < plan.size(); ++i)
        ready.push_back(std::make_shared<const Setup>(study::setupOf(setup, plan.caseAt(i))));
    const auto secondsWith = [&](int jobs) {
        const Stopwatch watch;
        benchmark::DoNotOptimize(study::runSweep(setup, settings, {.options = {jobs}, .fresh = true}));
        return watch.seconds();
    };
    const auto bareWith = [&](int threads) {
        const Stopwatch watch;
        forEachCase(ready.size(), threads, [&](std::size_t i) {
            benchmark::DoNotOptimize(evaluateOnce(ready[i], simulate(*ready[i], false)));
        });
        return watch.seconds();
    };
    secondsWith(2); // A game's workers warm up.

    Numbers costs;
    Numbers gains;
    Numbers bareGains;
    for ([[maybe_unused]] const auto iteration : state) {
        const double bare = bareWith(1);
        bareGains.push_back(bare / bareWith(2));
        const double one = secondsWith(1);
        const double two = secondsWith(2);
        costs.push_back(one / bare);
        gains.push_back(one / two);
        state.SetIterationTime(two);
    }
    state.counters["runs"] = static_cast<double>(plan.size());
    state.counters["times_bare"] = middleOf(costs);
    state.counters["gain_of_two"] = middleOf(gains);
    state.counters["bare_gain_of_two"] = middleOf(bareGains);
}

/// The real command, with its CSV. Target: 200 MB. Its peer is the same command on 100 runs.
void sweepMemory(benchmark::State& state) {
    Scratch scratch;
    const std::string points = std::to_string(state.range(0) / 100);
    for ([[maybe_unused]] const auto iteration : state)
        if (runProgram("time",
                       {"-f", "%M", "-o", scratch.path("peak"), shakedownProgram(), "sweep",
                        sourceFile("scenes/hill.yaml"), "--vary=road.grade_ceiling=-0.06:0.06:" + points, "--seeds=100",
                        "--seconds=2", "--set=road.length=500", "--fresh", "--out", scratch.path("runs.csv")})
                .code != 0)
            state.SkipWithError("the sweep failed");
    state.counters["peak_MiB"] = parseNumber(trimmed(contentOf(scratch.path("peak")))).value_or(missing) / 1024;
}

BENCHMARK_CAPTURE(sweepOf, hill, "scenes/hill.yaml", "cart.drag=0.003:0.008:30")
    ->Unit(benchmark::kSecond)
    ->UseManualTime()
    ->Iterations(11);
BENCHMARK_CAPTURE(sweepOf, hose, "scenes/hose.yaml", "pump.price=3:8:12")
    ->Unit(benchmark::kSecond)
    ->UseManualTime()
    ->Iterations(11);
BENCHMARK_CAPTURE(sweepOf, example, "web/example/soapbox.yaml", "PLANNED_LOCK=0.3:1:20")
    ->Unit(benchmark::kSecond)
    ->UseManualTime()
    ->Iterations(11);
BENCHMARK(sweepMemory)->Arg(100)->Arg(100'000)->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1);

} // namespace
} // namespace shakedown::testing
