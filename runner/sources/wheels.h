#pragma once

#include "runner/protocol/run_builder.h"
#include "runner/setup/setup.h"

// A game's own wheels, against the scan that its player sees.

namespace shakedown::game {

/// What the wheels of one run came to. A figure that could not be measured is missing.
struct WheelVerdict {
    std::string place;
    double gap = missing;       ///< m; the median of the worst wheel's, over the frames in which any touches.
    double onCapture = missing; ///< The share of those frames that are within the limit.
    double touchedAt = missing; ///< s
    bool reportsWheels = false;
};

WheelGauge gaugeOf(const Tuning& tuning, std::shared_ptr<const Capture> capture);
WheelVerdict verdictOn(const Run& run, const Tuning& tuning, std::string place);
/// The table `place`, the metrics over all of them, and a finding for each that is off its road.
void reportWheels(const std::vector<WheelVerdict>& verdicts, const Tuning& tuning, Run& run);

/// These two are for a linked game, and do nothing unless its scene has a capture.
WheelGauge gaugeOf(const Setup& setup);
void judgeWheels(const Setup& setup, Run& run);

} // namespace shakedown::game
