#include "app/window/main_window.h"
#include "panels/plots/lane_plot.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/bench/window_timing.h"
#include "tests/support/fixtures.h"

#include <QTest>

#include <benchmark/benchmark.h>

#include <ctime>

namespace shakedown::testing {
namespace {

void showHill(MainWindow& window) {
    showPaused(window, sourceFile("scenes/hill.yaml"));
}

/// Target: 50 ms.
void sliderToPlots(benchmark::State& state, const char* key, double low, double high) {
    MainWindow window;
    showHill(window);
    timeSliderToPlots(state, window, key, {low, high});
}

/// Its peer: one bare QCustomPlot of the same size, given the same curves whole. It simulates nothing.
void bareQCustomPlot(benchmark::State& state) {
    const Outcome outcome = shippedHill();
    QCustomPlot plot;
    plot.resize(960, 300);
    plot.setPlottingHint(QCP::phFastPolylines);
    plot.show();
    idleFor(100);
    const Table& frames = outcome.run.tables.front();
    const Table& road = outcome.run.profiles.front().table;
    for ([[maybe_unused]] const auto iteration : state) {
        plot.clearGraphs();
        for (const char* name : {"speed", "rival.speed", "accel.gravity", "accel.thrust", "accel.drag", "accel.brake",
                                 "height", "grade"}) {
            const Table& table = frames.find(name) ? frames : road;
            const Column& values = table.find(name)->values;
            QVector<QCPGraphData> points;
            for (std::size_t row = 0; row < values.size(); ++row)
                points.push_back({table.axis.at(row) / table.axis.last(), values[row]});
            plot.addGraph()->data()->set(points, true);
            plot.graph()->setPen(QPen(Qt::blue, 1.5));
        }
        plot.rescaleAxes();
        plot.replot(QCustomPlot::rpImmediateRefresh);
    }
}

void measureIdle(benchmark::State& state) {
    constexpr int seconds = 4;
    for ([[maybe_unused]] const auto iteration : state) {
        const std::clock_t before = std::clock(); // Of every thread.
        idleFor(seconds * 1000);
        state.counters["percent_of_core"] =
            100.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / seconds;
    }
}

/// Target: 1% of a core.
void pausedWindow(benchmark::State& state) {
    MainWindow window;
    showHill(window);
    measureIdle(state);
}

/// Its peer.
void emptyQtWindow(benchmark::State& state) {
    QMainWindow window;
    window.show();
    idleFor(300);
    measureIdle(state);
}

/// Frames at half size, one after another. The peer is the picture at rest, which spares nothing, at the same size.
void renderAtHalfSize(benchmark::State& state, const char* scene, double from) {
    MainWindow window;
    showPaused(window, sourceFile(scene));
    ViewRequest request = window.findChild<ViewportPanel*>()->frame().value().request;
    request.rig = {};
    request.hiddenLayers.clear();
    request.quality = 0.5F;
    window.workbench().setDocument(nullptr);
    RenderThread renderer;
    const auto framesASecond = [&](bool isMoving) {
        constexpr int frames = 100;
        request.isMoving = isMoving;
        Stopwatch watch;
        for (int frame = -10; frame < frames; ++frame) {
            watch = frame == 0 ? Stopwatch() : watch;
            request.time = from + frame * 0.1;
            QEventLoop loop;
            QObject::connect(&renderer, &RenderThread::finished, &loop, &QEventLoop::quit);
            renderer.start(request);
            loop.exec();
        }
        return frames / watch.seconds();
    };
    for ([[maybe_unused]] const auto iteration : state)
        state.counters = {{"peer_fps", framesASecond(false)}, {"fps", framesASecond(true)}};
}

void playback(benchmark::State& state, const char* scene, double from) {
    MainWindow window;
    showPaused(window, sourceFile(scene));
    window.findChild<ViewportPanel*>()->cameraActions().front()->trigger();
    window.workbench().cursor().seek(from);
    auto* viewport = window.findChild<ViewportPanel*>();
    double frames = 0;
    QObject::connect(viewport, &ViewportPanel::frameShown, [&] { ++frames; });
    window.workbench().cursor().setRunning(true);
    idleFor(2000); // The view finds the size at which it keeps up.
    frames = 0;
    for ([[maybe_unused]] const auto iteration : state)
        idleFor(6000);
    state.counters["megapixels"] = viewport->width() * viewport->height() / 1e6;
    state.counters["frames"] = {frames, benchmark::Counter::kIsRate};
    state.counters["render_scale"] = viewport->frame().value().request.quality;
}

BENCHMARK_CAPTURE(sliderToPlots, drag, "cart.drag", 0.003, 0.007)
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime()
    ->Iterations(200);
BENCHMARK_CAPTURE(sliderToPlots, ceiling, "road.grade_ceiling", -0.03, 0.1)
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime()
    ->Iterations(200);
BENCHMARK(bareQCustomPlot)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(pausedWindow)->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1);
BENCHMARK(emptyQtWindow)->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1);
BENCHMARK_CAPTURE(renderAtHalfSize, hill, "scenes/hill.yaml", 40)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(renderAtHalfSize, scan, "scenes/ground.yaml", 5)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(playback, hill, "scenes/hill.yaml", 40)->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1);
BENCHMARK_CAPTURE(playback, scan, "scenes/ground.yaml", 4)->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1);

} // namespace
} // namespace shakedown::testing
