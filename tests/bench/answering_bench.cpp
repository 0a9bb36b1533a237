#include "core/base/stopwatch.h"
#include "core/mesh/glb_writer.h"
#include "runner/load/open_file.h"
#include "runner/load/source_choice.h"
#include "runner/study/factor.h"
#include "runner/study/launching.h"
#include "tests/bench/window_timing.h"
#include "tests/support/fixtures.h"
#include "workbench/trust.h"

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

/// For 6 s of a job, while the 3D view plays.
void answersDuring(benchmark::State& state, const char* scene, void (*start)(MainWindow&)) {
    MainWindow window;
    showPaused(window, sourceFile(scene));
    window.workbench().cursor().seek(0);
    window.workbench().cursor().setRunning(true);
    start(window);
    idleFor(300); // Opening a panel is no part of the job.
    const Stopwatch watch;
    timeAnswers(state, [&] { return watch.seconds() < 6; });
}

/// Gives the tunable a value that it has not had whenever a run ends, so that nothing is cached.
void keepChanging(MainWindow& window, const std::string& key, double from) {
    Workbench& workbench = window.workbench();
    const auto next = [&workbench, key, value = from]() mutable {
        if (workbench.runs().busy())
            return;
        value += 0.001;
        const auto [file, edit] = editFor(*workbench.setup(), key, value);
        workbench.change({"change", {{file, {edit}}}});
    };
    auto* timer = new QTimer(&window);
    timer->callOnTimeout(next);
    timer->start(50);
}

void startAuditing(MainWindow& window) {
    keepChanging(window, "reach.car_width", 2);
}

void startBaking(MainWindow& window) {
    keepChanging(window, "bake.slope", 0.15);
}

void startFitting(MainWindow& window) {
    window.workbench().studies().startFit(
        {.vary = {{"lattice.node_mass", "10:40"}, {"pump.full_swing", "0.05:0.6"}}, .targets = {{"lip_period", "9"}}});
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

/// From dropping a file until its first run is drawn. The peer loads it on the window's thread.
void answersWhileOpening(benchmark::State& state, std::string (*make)(Scratch&), bool isInBackground) {
    Scratch scratch;
    const std::string file = make(scratch);
    if (const auto code = readSetup(contentOf(file), file).source->code())
        trust(*code);
    MainWindow window;
    showPaused(window, sourceFile("scenes/hill.yaml"));
    QTimer::singleShot(20, [&] {
        if (isInBackground)
            window.files().open({QString::fromStdString(file)});
        else
            window.files().show(window.files().load(openFile(file)));
    });
    Workbench& workbench = window.workbench();
    timeAnswers(state, [&] { return workbench.setup()->opening.file != file || workbench.runs().busy(); });
}

std::string makeTrack(Scratch& scratch) {
    const auto ground = provingGroundOf(setupOf(sourceFile("scenes/circuit.yaml")), true);
    scratch.write("track.glb", glbOf(ground->track->collision.mesh()));
    return scratch.write("track.yaml", "mesh: track.glb\nseconds: 10\nstart: " +
                                           valueText(ground->space().listed(*ground->map->start)) + "\n");
}

std::string makeScan(Scratch& scratch) {
    return scratch.write("scan.yaml", "simulation: ground\n");
}

std::string makeGame(Scratch& /*scratch*/) {
    return sourceFile("web/example/soapbox.yaml");
}

BENCHMARK_CAPTURE(answersWhileOpening, mesh, makeTrack, true)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersWhileOpening, mesh_peer, makeTrack, false)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersWhileOpening, scan, makeScan, true)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersWhileOpening, game, makeGame, true)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersWhileOpening, game_peer, makeGame, false)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(startToWindow, flat, true, false)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(7);
BENCHMARK_CAPTURE(startToWindow, with3D, true, true)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(7);
BENCHMARK_CAPTURE(startToWindow, peer, false, false)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(7);
BENCHMARK_CAPTURE(answersDuring, peer, "scenes/hill.yaml", startNothing)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersDuring, sweep, "scenes/hill.yaml", startSweeping)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersDuring, ranges, "scenes/hill.yaml", startRanging)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersDuring, fit, "scenes/slide.yaml", startFitting)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersDuring, audit, "scenes/circuit.yaml", startAuditing)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersDuring, bake, "scenes/ground.yaml", startBaking)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(answersDuring, launches, "scenes/circuit.yaml", startLaunching)
    ->Unit(benchmark::kSecond)
    ->Iterations(1);

} // namespace
} // namespace shakedown::testing
