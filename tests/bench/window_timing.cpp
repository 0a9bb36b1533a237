#include "tests/bench/window_timing.h"

#include "core/base/stopwatch.h"
#include "panels/plots/lane_plot.h"
#include "panels/tunables/tunables_panel.h"
#include "panels/tunables/value_slider.h"
#include "panels/viewport/viewport_panel.h"
#include "runner/load/open_file.h"

namespace shakedown::testing {

void idleFor(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

void showPaused(MainWindow& window, const std::string& scene) {
    window.resize(1600, 950);
    window.show();
    window.files().show(std::make_unique<Document>(openFile(scene), Overrides()));
    window.findChild<TunablesPanel*>()->makeRows();
    window.workbench().runs().finish();
    window.workbench().cursor().setRunning(false);
    window.workbench().cursor().seek(40);
    do
        idleFor(100);
    while (window.workbench().hasFrames() && !window.findChild<ViewportPanel*>()->settled());
}

void reportSpread(benchmark::State& state, Numbers seconds) {
    std::ranges::sort(seconds);
    state.counters["median_ms"] = seconds[seconds.size() / 2] * 1000;
    state.counters["p95_ms"] = seconds[seconds.size() * 95 / 100] * 1000;
}

void timeAnswers(benchmark::State& state, const std::function<bool()>& goesOn) {
    constexpr int interval = 5; // ms
    Numbers waits;
    for ([[maybe_unused]] const auto iteration : state) {
        do {
            const Stopwatch watch;
            idleFor(interval);
            waits.push_back(watch.seconds() - interval / 1000.0);
        } while (goesOn());
    }
    reportSpread(state, waits);
    state.counters["longest_ms"] = std::ranges::max(waits) * 1000;
}

void touchSlider(MainWindow& window, const char* key, QEvent::Type type, double value) {
    auto* slider = window.findChild<QWidget*>(key)->findChild<ValueSlider*>();
    QMouseEvent event(type, slider->pointOf(value), {}, Qt::LeftButton, Qt::LeftButton, {});
    QApplication::sendEvent(slider, &event);
}

void timeSliderToPlots(benchmark::State& state, MainWindow& window, const char* key, Range values) {
    int replots = 0;
    QObject listener;
    for (LanePlot* plot : window.findChildren<LanePlot*>())
        QObject::connect(plot, &QCustomPlot::afterReplot, &listener, [&] { ++replots; });
    touchSlider(window, key, QEvent::MouseButtonPress, values.high);
    window.workbench().runs().finish();
    idleFor(100);
    const int plotCount = window.workbench().outcome()->run.profiles.empty() ? 1 : 2;
    Numbers seconds;
    for ([[maybe_unused]] const auto iteration : state) {
        QElapsedTimer timer;
        timer.start();
        replots = 0;
        touchSlider(window, key, QEvent::MouseMove,
                    values.low + values.width() * static_cast<double>(seconds.size() % 20) / 20);
        while (replots < plotCount || window.workbench().runs().busy())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
        state.SetIterationTime(seconds.emplace_back(static_cast<double>(timer.nsecsElapsed()) / 1e9));
    }
    reportSpread(state, seconds);
}

} // namespace shakedown::testing
