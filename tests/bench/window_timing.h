#pragma once

#include "app/window/main_window.h"

#include <QEvent>
#include <benchmark/benchmark.h>

namespace shakedown::testing {

/// Sleeps in the event loop, where `QTest::qWait` would poll.
void idleFor(int milliseconds);
/// Opens `scene`, and returns once it is drawn, paused at 40 s.
void showPaused(MainWindow& window, const std::string& scene);
void reportSpread(benchmark::State& state, Numbers seconds);

/// How late a timer is on the window's thread, for as long as a job goes on. Target: 50 ms.
void timeAnswers(benchmark::State& state, const std::function<bool()>& goesOn);
/// Sends a mouse event to the tunable's slider, where it has `value`.
void touchSlider(MainWindow& window, const char* key, QEvent::Type type, double value);
/// From a mouse move on the slider until the plots and the profile are painted with the new run. The moves follow
/// each other without a pause, while the 3D view redraws beside them.
void timeSliderToPlots(benchmark::State& state, MainWindow& window, const char* key, Range values);

} // namespace shakedown::testing
