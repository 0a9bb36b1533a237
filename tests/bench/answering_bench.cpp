#include "runner/study/factor.h"
#include "tests/bench/window_timing.h"
#include "tests/support/fixtures.h"

namespace shakedown::testing {
namespace {

/// The real program, from its start until it has drawn the whole window on the hill's run, saved that, and ended.
/// Target: 1 s. Its peer is the same program printing its version.
void startToWindow(benchmark::State& state, bool shows, bool with3D) {
    Scratch scratch;
    const Texts words =
        shows ? Texts{"shot", sourceFile("scenes/hill.yaml"), "--out", scratch.path("a.png")} : Texts{"--version"};
    for ([[maybe_unused]] const auto iteration : state)
        if (runShakedown(words, with3D ? Texts() : Texts{"DISPLAY=", "QT_QPA_PLATFORM="}).code != 0)
            state.SkipWithError("it failed");
}

/// How late a timer is on the window's thread for 6 s of a job, while the 3D view plays. Target: 50 ms.
void answersDuring(benchmark::State& state, const char* scene, void (*start)(MainWindow&)) {
    constexpr int interval = 5; // ms
    MainWindow window;
    showPaused(window, sourceFile(scene));
    window.workbench().cursor().seek(0);
    window.workbench().cursor().setRunning(true);
    start(window);
    idleFor(300); // Opening a panel is no part of the job.
    Numbers waits;
    for ([[maybe_unused]] const auto iteration : state) {
        for (const Stopwatch whole; whole.seconds() < 6;) {
            const Stopwatch watch;
            idleFor(interval);
            waits.push_back(watch.seconds() - interval / 1000.0);
        }
    }
    reportSpread(state, waits);
    state.counters["longest_ms"] = std::ranges::max(waits) * 1000;
}

void startNothing(MainWindow& /*window*/) {}

void startSweeping(MainWindow& window) {
    window.workbench().studies().startSweep({.vary = {{"cart.drag", "0.001:0.01:100"}}, .seeds = 100});
}

void startRanging(MainWindow& window) {
    window.workbench().studies().startRanges(study::everyTunableOf(*window.workbench().setup(), false), 10);
}

void startLaunching(MainWindow& window) {
    window.workbench().launch(false);
}

BENCHMARK_CAPTURE(startToWindow, flat, true, false)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(7);
BENCHMARK_CAPTURE(startToWindow, with3D, true, true)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(7);
BENCHMARK_CAPTURE(startToWindow, peer, false, false)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(7);
BENCHMARK_CAPTURE(answersDuring, peer, "scenes/hill.yaml", startNothing)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersDuring, sweep, "scenes/hill.yaml", startSweeping)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersDuring, ranges, "scenes/hill.yaml", startRanging)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersDuring, launches, "scenes/circuit.yaml", startLaunching)
    ->Unit(benchmark::kSecond)
    ->Iterations(1);

} // namespace
} // namespace shakedown::testing
