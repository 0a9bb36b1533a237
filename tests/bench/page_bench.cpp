#include "core/base/limits.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "runner/load/open_file.h"
#include "runner/protocol/browser.h"
#include "tests/bench/window_timing.h"
#include "tests/support/pages.h"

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

/// 500 balls and boxes fall into a pit, in Matter, cannon-es or Rapier. `step` is one step of the engine.
const std::map<std::string, std::string> crowds{{"matter", R"(import M from 'matter-js'
        const engine = M.Engine.create(), add = (body) => M.Composite.add(engine.world, body)
        for (const box of [[400, 850, 1000, 100], [-50, 0, 100, 1800], [850, 0, 100, 1800]])
            add(M.Bodies.rectangle(...box, { isStatic: true }))
        for (let i = 0; i < 500; i++) {
            const [x, y] = [25 + (i % 25) * 30 + (i % 7), 30 * Math.floor(i / 25)]
            add(i % 2 ? M.Bodies.circle(x, y, 11) : M.Bodies.rectangle(x, y, 20, 20))
        }
        const step = () => M.Engine.update(engine, 1000 / 60))"},
                                                {"cannon", R"(import * as C from 'cannon-es'
        const world = new C.World({ gravity: new C.Vec3(0, 0, -9.8) })
        world.addBody(new C.Body({ shape: new C.Plane() }))
        for (let i = 0; i < 500; i++)
            world.addBody(new C.Body({ mass: 1, position: new C.Vec3(i % 16 * 2, i % 256 >> 3 & ~1, 1 + (i >> 8) * 2),
                                       shape: i % 2 ? new C.Sphere(0.5) : new C.Box(new C.Vec3(0.5, 0.5, 0.5)) }))
        const step = () => world.step(1 / 60))"},
                                                {"rapier", R"(import R from '@dimforge/rapier3d-compat'
        await R.init()
        const world = new R.World({ x: 0, y: -9.8, z: 0 })
        world.createCollider(R.ColliderDesc.cuboid(200, 1, 200))
        for (let i = 0; i < 500; i++)
            world.createCollider(i % 2 ? R.ColliderDesc.ball(0.5) : R.ColliderDesc.cuboid(0.5, 0.5, 0.5),
                world.createRigidBody(R.RigidBodyDesc.dynamic().setTranslation(
                    i % 7 * 1.2 + i % 3 / 10, 2 + Math.floor(i / 49) * 1.3, Math.floor(i / 7) % 7 * 1.2 + i % 5 / 20)))
        const step = () => world.step())"}};

/// 10 s of a world of 500 bodies with every rule but `frame_rate`, less the time of a run of one frame. Its peer is a
/// bare loop over the same steps. Target: twice the peer's time.
void crowdWithRules(benchmark::State& state, const char* engine) {
    Scratch scratch;
    std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
    const Opening opening =
        openFile(writeBrowserGame(scratch, crowds.at(engine) + "\nconst update = step", "probe: [{keys: [Space]}]"));
    Loader loader;
    const Setup whole = loader.load(opening, {.seconds = 10});
    const Setup start = loader.load(opening, {.seconds = 0.02});
    const auto timeOf = [](const Setup& setup) {
        const Stopwatch watch;
        benchmark::DoNotOptimize(runOnce(setup));
        return watch.seconds();
    };
    timeOf(whole);
    timeOf(start);
    const Vite vite(scratch.path("game"));
    game::Browser peer(vite.url(), bareFrames, {});
    Numbers ours;
    Numbers theirs;
    for ([[maybe_unused]] const auto iteration : state) {
        theirs.push_back(std::stod(peer.evaluate("bareLoop(600)")));
        peer.evaluate("globalThis.bareLoop = null; setTimeout(() => location.reload())");
        idleFor(1500);
        const double loading = timeOf(start);
        state.SetIterationTime(ours.emplace_back(std::max(timeOf(whole) - loading, 0.0)));
    }
    reportSpread(state, theirs);
    state.counters["peer_ms"] = state.counters["median_ms"];
    reportSpread(state, ours);
}

/// The command, from its start to its exit, with its own drive and every replay. Target: 10 s.
void checkSmallGame(benchmark::State& state, const char* game) {
    if (sampleFile("").empty())
        return state.SkipWithError("SHAKEDOWN_SAMPLES is not set");
    Scratch scratch;
    const std::string folder = copySampleGame(scratch, game);
    for ([[maybe_unused]] const auto iteration : state)
        if (runShakedown({"check", folder}).code != 1)
            return state.SkipWithError("the fault was not found");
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
BENCHMARK_CAPTURE(crowdWithRules, matter, "matter")->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(5);
BENCHMARK_CAPTURE(crowdWithRules, cannon, "cannon")->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(5);
BENCHMARK_CAPTURE(crowdWithRules, rapier, "rapier")->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(5);
BENCHMARK_CAPTURE(checkSmallGame, puck, "tunnel-puck")->Unit(benchmark::kSecond)->UseRealTime()->Iterations(3);
BENCHMARK_CAPTURE(checkSmallGame, crates, "stack-creep")->Unit(benchmark::kSecond)->UseRealTime()->Iterations(3);
BENCHMARK_CAPTURE(checkSmallGame, walker, "ground-flag-flicker")
    ->Unit(benchmark::kSecond)
    ->UseRealTime()
    ->Iterations(3);
BENCHMARK(thousandPageRuns)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(1000);

} // namespace
} // namespace shakedown::testing
