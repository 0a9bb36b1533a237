#pragma once

#include "core/tuning/tuning.h"
#include "runner/protocol/run_builder.h"

// Measures the gap between a game's own wheels and the scan that its player sees.

namespace shakedown::game {

/// The wheel measurements of one run. A figure that could not be measured is missing.
struct WheelVerdict {
    std::string place;
    /// Median gap of the worst wheel in metres, over the frames in which any wheel touches.
    double gap = missing;
    double onCapture = missing; ///< Share of the frames with a wheel touching in which the gap is within the limit.
    double touchedAt = missing; ///< Time at which a wheel first touches, in seconds.
    bool reportsWheels = false;
};

WheelGauge gaugeOf(const Tuning& tuning, std::shared_ptr<const Capture> capture);
WheelVerdict verdictOn(const Run& run, const Tuning& tuning, std::string place);
/// Adds the table `place`, metrics over all places, and a finding for each place where the car is off the road.
void reportWheels(const std::vector<WheelVerdict>& verdicts, const Tuning& tuning, Run& run);

} // namespace shakedown::game
