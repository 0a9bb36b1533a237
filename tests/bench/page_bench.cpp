#include "core/base/limits.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "runner/load/open_file.h"
#include "runner/protocol/browser.h"
#include "tests/bench/window_timing.h"
#include "tests/support/web.h"

#include <QDir>

namespace shakedown::testing {
namespace {

std::string sampleScene(Scratch& scratch, const std::string& game, int seconds) {
    return scratch.write("scene.yaml", "page: " + copySampleGame(scratch, game) +
                                           "\nprobe: [{keys: [ArrowRight]}]\nseconds: " + std::to_string(seconds));
}

/// For 10 s of play. Target: 200 ms.
void sliderToPagePlots(benchmark::State& state, const char* game, const char* key, Range values) {
    if (sampleFile("").empty())
        return state.SkipWithError("SHAKEDOWN_SAMPLES is not set");
    Scratch scratch;
    MainWindow window;
    showPaused(window, sampleScene(scratch, game, 10));
    timeSliderToPlots(state, window, key, values);
}

/// Calls the page's frame callback, with a key held and its drawing skipped, and reads nothing. Returns the seconds.
constexpr auto bareFrames = R"(
    let callback
    requestAnimationFrame = (call) => (callback = call)
    for (const name of ['clearRect', 'fillRect', 'strokeRect', 'fillText', 'beginPath', 'lineTo', 'arc', 'fill'])
        CanvasRenderingContext2D.prototype[name] = () => {}
    globalThis.bareLoop = async (frames) => {
        while (!callback) await new Promise((resolve) => setTimeout(resolve, 10))
        dispatchEvent(new KeyboardEvent('keydown', { code: 'ArrowRight' }))
        const start = performance.now()
        for (let frame = 0; frame < frames; frame++) callback(frame * 1000 / 60)
        return (performance.now() - start) / 1000
    })";

/// A minute's frames with all channels, from the order to the finished run, less the time of a run of one frame. Its
/// peer is a bare loop over the same frames in a page that has just loaded. Target: twice the peer's time.
void stepPage(benchmark::State& state, const char* game) {
    if (sampleFile("").empty())
        return state.SkipWithError("SHAKEDOWN_SAMPLES is not set");
    Scratch scratch;
    const Opening opening = openFile(sampleScene(scratch, game, 60));
    Loader loader;
    const Setup whole = loader.load(opening);
    const Setup start = loader.load(opening, {.seconds = 0.02});
    const auto timeOf = [](const Setup& setup) {
        const Stopwatch watch;
        benchmark::DoNotOptimize(simulate(setup, false));
        return watch.seconds();
    };
    timeOf(whole);
    timeOf(start);
    const Vite vite(scratch.path(game));
    game::Browser peer(vite.url(), bareFrames, {});
    Numbers ours;
    Numbers theirs;
    for ([[maybe_unused]] const auto iteration : state) {
        theirs.push_back(std::stod(peer.evaluate("bareLoop(3600)")));
        peer.evaluate("globalThis.bareLoop = null; setTimeout(() => location.reload())");
        idleFor(700);
        const double loading = timeOf(start);
        state.SetIterationTime(ours.emplace_back(std::max(timeOf(whole) - loading, 0.0)));
    }
    reportSpread(state, theirs);
    state.counters["peer_ms"] = state.counters["median_ms"];
    reportSpread(state, ours);
}

/// The proportional set size of this process and all under it, in MiB.
double memoryOfProcessTree(const QString& id) {
    double total = 0;
    for (const std::string& line : split(contentOf("/proc/" + id.toStdString() + "/smaps_rollup"), '\n'))
        total += line.starts_with("Pss:") ? std::stod(line.substr(4)) / 1024 : 0;
    const QDir tasks("/proc/" + id + "/task");
    for (const QString& task : tasks.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        for (const QString& child : QString::fromStdString(contentOf(tasks.filePath(task + "/children").toStdString()))
                                        .split(' ', Qt::SkipEmptyParts))
            total += memoryOfProcessTree(child);
    return total;
}

/// The most memory that Shakedown, Node and Chromium hold together, in each fifth of 1,000 runs. It should not grow.
void thousandPageRuns(benchmark::State& state) {
    if (sampleFile("").empty())
        return state.SkipWithError("SHAKEDOWN_SAMPLES is not set");
    Scratch scratch;
    const Opening opening = openFile(sampleScene(scratch, "tunnel-puck", 1));
    Loader loader;
    for (int run = 0; [[maybe_unused]] const auto iteration : state) {
        simulate(loader.load(opening, {.assignments = {"TOP_SPEED=" + std::to_string(run + 1)}}), false);
        if (++run % 20 != 10)
            continue;
        benchmark::Counter& most = state.counters["MiB_to_" + std::to_string((run / 200 + 1) * 200)];
        most.value = std::max(most.value, memoryOfProcessTree("self"));
    }
}

BENCHMARK_CAPTURE(sliderToPagePlots, puck, "tunnel-puck", "TOP_SPEED", Range{5, 90})
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime()
    ->Iterations(20);
BENCHMARK_CAPTURE(sliderToPagePlots, crates, "stack-creep", "GRAVITY", Range{2, 20})
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime()
    ->Iterations(20);
BENCHMARK_CAPTURE(sliderToPagePlots, walker, "ground-flag-flicker", "GRAVITY", Range{5, 45})
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime()
    ->Iterations(20);
BENCHMARK_CAPTURE(stepPage, puck, "tunnel-puck")->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(7);
BENCHMARK_CAPTURE(stepPage, crates, "stack-creep")->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(7);
BENCHMARK_CAPTURE(stepPage, walker, "ground-flag-flicker")
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime()
    ->Iterations(7);
BENCHMARK(thousandPageRuns)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(1000);

} // namespace
} // namespace shakedown::testing
