#include "core/base/random.h"
#include "panels/plots/lane_plot.h"

#include <QElapsedTimer>
#include <QTest>

#include <benchmark/benchmark.h>

namespace shakedown::testing {
namespace {

constexpr std::size_t plottedChannels = 10;
constexpr double plottedRate = 1000;
constexpr QSize plotSize{1600, 800};

/// A walk under noise, so that every column of pixels has a tall span to fill.
Column noisyWalk(std::size_t rows, std::uint64_t seed) {
    Random random(seed);
    double level = 0;
    return columnOf(
        rows, [&](std::size_t) { return (level = level * 0.99999 + random.between(-1, 1)) + random.between(-40, 40); });
}

/// Pans and zooms by turns, with 80 to 100% of the rows in view, each timed until the widget is painted.
void timeRedraws(benchmark::State& state, QCustomPlot& plot, double seconds, const std::function<void(Range)>& show) {
    plot.resize(plotSize);
    plot.show();
    QTest::qWait(200);
    Numbers times;
    for ([[maybe_unused]] const auto iteration : state) {
        const double width = seconds * (0.999 - 0.02 * static_cast<double>(times.size() / 2 % 10));
        const double from = (seconds - width) * (times.size() % 2 == 0 ? 0.2 : 0.7);
        bool replotted = false;
        const auto connection = QObject::connect(&plot, &QCustomPlot::afterReplot, [&] { replotted = true; });
        QElapsedTimer timer;
        timer.start();
        show({from, from + width});
        while (!replotted)
            QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
        state.SetIterationTime(times.emplace_back(static_cast<double>(timer.nsecsElapsed()) / 1e9));
        QObject::disconnect(connection);
    }
    std::ranges::sort(times);
    state.counters["median_ms"] = times[times.size() / 2] * 1000;
    state.counters["p95_ms"] = times[times.size() * 95 / 100] * 1000;
}

/// Ten channels in five plots. Targets: 16 ms at 100M samples, and ten times as fast as the peer at 10M.
void panAndZoom(benchmark::State& state) {
    const Axis axis = evenAxis("time", "s", plottedRate, state.range() / plottedChannels);
    std::vector<Lane> lanes(plottedChannels / 2);
    for (std::size_t channel = 0; channel < plottedChannels; ++channel)
        lanes[channel / 2].curves.push_back(
            {axis,
             {{.name = "c" + std::to_string(channel), .colour = static_cast<int>(channel)},
              noisyWalk(axis.size(), channel)}});
    LanePlot plot;
    plot.setLanes(std::move(lanes), {}, "s");
    timeRedraws(state, plot, axis.last(), [&](Range view) { plot.setView(view); });
}

/// Its peer, with adaptive sampling, fast polylines and thin pens. Doing the `sameJob`, it smooths its lines and fits
/// each vertical range to the view, as ours does.
void panAndZoomQCustomPlot(benchmark::State& state, bool sameJob) {
    constexpr std::size_t rows = 10'000'000 / plottedChannels;
    QCustomPlot plot;
    plot.setPlottingHint(QCP::phFastPolylines);
    plot.setNotAntialiasedElements(sameJob ? QCP::aeNone : QCP::aeAll);
    plot.plotLayout()->clear();
    for (std::size_t channel = 0; channel < plottedChannels; ++channel) {
        const int lane = static_cast<int>(channel / 2);
        if (channel % 2 == 0)
            plot.plotLayout()->addElement(lane, 0, new QCPAxisRect(&plot));
        const Column values = noisyWalk(rows, channel);
        QVector<QCPGraphData> points;
        for (std::size_t row = 0; row < rows; ++row)
            points.push_back({static_cast<double>(row) / plottedRate, values[row]});
        plot.addGraph(plot.axisRect(lane)->axis(QCPAxis::atBottom), plot.axisRect(lane)->axis(QCPAxis::atLeft))
            ->data()
            ->set(points, true);
    }
    plot.rescaleAxes();
    timeRedraws(state, plot, static_cast<double>(rows) / plottedRate, [&](Range view) {
        for (QCPAxisRect* lane : plot.axisRects())
            lane->axis(QCPAxis::atBottom)->setRange(view.low, view.high);
        for (int graph = 0; sameJob && graph < plot.graphCount(); ++graph)
            plot.graph(graph)->rescaleValueAxis(graph % 2 == 1, true);
        plot.replot(QCustomPlot::rpQueuedReplot);
    });
}

BENCHMARK(panAndZoom)
    ->Arg(1'000'000)
    ->Arg(10'000'000)
    ->Arg(100'000'000)
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime()
    ->Iterations(200);
BENCHMARK_CAPTURE(panAndZoomQCustomPlot, sameJob, true)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(40);
BENCHMARK_CAPTURE(panAndZoomQCustomPlot, quickest, false)
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime()
    ->Iterations(40);

} // namespace
} // namespace shakedown::testing
