#include "analysis/launches/rules.h"

#include "core/base/limits.h"

namespace shakedown::launches {

LaunchRules bindLaunchRules(Binder& b) {
    LaunchRules r;
    b.integer(r.places, "launch.places", 48, {{1, 10'000}, {4, 200}, 1}, "Along the lap, each launching at both sides");
    b.number(r.seconds, "launch.seconds", 7, {{0.5, 60}, {2, 15}, 0.5, "s"},
             "Of a launch, and of the try to get free after it");
    b.numbers(r.speeds, "launch.speeds", {50, 100, 160}, {{0, 1000}, {0, 250}, 5, "km/h"}, "Of those at full throttle");
    b.number(r.bearingStep, "launch.bearing_step", 10, {{0.5, 180}, {2, 45}, 1, "°"}, "Between those, out to ±90°");
    b.number(r.slideSpeed, "launch.slide_speed", 100, {{0, 1000}, {0, 250}, 5, "km/h"},
             "Of a handbrake slide; 0 for none");
    b.number(r.slideFor, "launch.slide_for", 1.2, {{0, 60}, {0, 3}, 0.1, "s"},
             "On the handbrake and full lock, before full throttle");
    b.number(r.rampSpeed, "launch.ramp_speed", 160, {{0, 1000}, {0, 250}, 5, "km/h"}, "From a kerb ramp; 0 for none");
    b.number(r.rampAngle, "launch.ramp_angle", 7, {{0, 80}, {0, 20}, 0.5, "°"}, "At which the ramp throws the car up");
    b.number(r.coarseStep, "launch.coarse_step", 30, {{0.5, 180}, {5, 90}, 5, "°"},
             "Between slides, and between ramps");
    b.number(r.offset, "launch.offset", 2, {{0, 100}, {0, 8}, 0.5, "m"},
             "From the lap towards that side, where there is room");
    b.integer(r.drops, "launch.drops", 500, {{0, 100'000}, {0, 2000}, 10}, "From a standstill, at seeded places");
    b.number(r.dropHeight, "launch.drop_height", 2, {{0, 100}, {0, 10}, 0.5, "m"},
             "Of a drop, where there is headroom");
    b.number(r.slack, "launch.slack", 1, {{0, 20}, {0, 3}, 0.1, "m"},
             "Further outside the allowed region, a car has escaped");
    b.number(r.pinnedWithin, "launch.pinned_within", 2, {{0.1, 50}, {0.5, 5}, 0.1, "m"},
             "A car that cannot move this far is pinned");
    b.integer(r.sample, "launch.sample", 13, {{1, 10'000}, {2, 50}, 1}, "A quick audit runs one launch in this many");
    b.integer(r.replay, replayKey, 0, {{0, limits::launches}, {0, 7316}, 1},
              "The number of a launch to run in place of the lap");
    b.toggle(r.replayAsDrawn, replayAsDrawnKey, false, "Runs it on the mesh as drawn, though that is sealed");
    b.toggle(r.endsSettled, "shortcut.settled", true, "Ends a launch early once the car has come to rest");
    return r;
}

} // namespace shakedown::launches
