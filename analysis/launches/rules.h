#pragma once

#include "core/tuning/binder.h"

namespace shakedown::launches {

// `bindLaunchRules` gives each field's unit and meaning.
struct LaunchRules {
    int places = 0;
    double seconds = 0;
    Numbers speeds;
    double bearingStep = 0;
    double slideSpeed = 0;
    double slideFor = 0;
    double rampSpeed = 0;
    double rampAngle = 0;
    double coarseStep = 0;
    double offset = 0;
    int drops = 0;
    double dropHeight = 0;
    double slack = 0;
    double pinnedWithin = 0;
    int sample = 0;
    int replay = 0;
    bool replayAsDrawn = false;
    bool endsSettled = true;
};

/// Keys of the tunables that make a run replay one launch.
constexpr auto replayKey = "launch.replay";
constexpr auto replayAsDrawnKey = "launch.replay_as_drawn";

LaunchRules bindLaunchRules(Binder& binder);

} // namespace shakedown::launches
