#include "analysis/launches/rules.h"

#include "core/base/limits.h"

namespace shakedown::launches {

LaunchRules bindLaunchRules(Binder& b) {
    LaunchRules r;
    b.integer(r.places, "launch.places", 48, {{1, 10'000}, {4, 200}, 1},
              "Number of points on the track that launches start from. From each point, cars are thrown at the left "
              "wall and at the right wall");
    b.number(r.seconds, "launch.seconds", 7, {{0.5, 60}, {2, 15}, 0.5, "s"},
             "Longest time that each launch lasts. The car then has the same time again to get unstuck");
    b.numbers(r.speeds, "launch.speeds", {50, 100, 160}, {{0, 1000}, {0, 250}, 5, "km/h"},
              "Starting speeds of the full-throttle launches");
    b.number(r.bearingStep, "launch.bearing_step", 10, {{0.5, 180}, {2, 45}, 1, "°"},
             "Angle between the directions of full-throttle launches, which cover ±90°");
    b.number(r.slideSpeed, "launch.slide_speed", 100, {{0, 1000}, {0, 250}, 5, "km/h"},
             "Starting speed of the handbrake-slide launches; 0 skips them");
    b.number(r.slideFor, "launch.slide_for", 1.2, {{0, 60}, {0, 3}, 0.1, "s"},
             "How long a slide holds the handbrake and full steering, before full throttle");
    b.number(r.rampSpeed, "launch.ramp_speed", 160, {{0, 1000}, {0, 250}, 5, "km/h"},
             "Starting speed of the kerb-ramp launches; 0 skips them");
    b.number(r.rampAngle, "launch.ramp_angle", 7, {{0, 80}, {0, 20}, 0.5, "°"},
             "Upward angle at which the car starts a kerb-ramp launch");
    b.number(r.coarseStep, "launch.coarse_step", 30, {{0.5, 180}, {5, 90}, 5, "°"},
             "Angle between the directions of handbrake-slide and kerb-ramp launches");
    b.number(r.offset, "launch.offset", 2, {{0, 100}, {0, 8}, 0.5, "m"},
             "How far from the lap line a launch starts, towards its target side, if there is room");
    b.integer(r.drops, "launch.drops", 500, {{0, 100'000}, {0, 2000}, 10},
              "Number of times that a stopped car is dropped, at random spots chosen by the seed");
    b.number(r.dropHeight, "launch.drop_height", 2, {{0, 100}, {0, 10}, 0.5, "m"},
             "Height from which the car is dropped, if there is room above it");
    b.number(r.slack, "launch.slack", 1, {{0, 20}, {0, 3}, 0.1, "m"},
             "How far a car may go outside the allowed region before it counts as escaped");
    b.number(r.pinnedWithin, "launch.pinned_within", 2, {{0.1, 50}, {0.5, 5}, 0.1, "m"},
             "A car that cannot drive this far after its launch counts as pinned, or stuck");
    b.integer(r.sample, "launch.sample", 13, {{1, 10'000}, {2, 50}, 1},
              "A quick audit runs only one launch out of this many");
    b.integer(r.replay, replayKey, 0, {{0, limits::launches}, {0, 7316}, 1},
              "Number of the launch to replay instead of driving the lap; 0 drives the lap");
    b.toggle(r.replayAsDrawn, replayAsDrawnKey, false,
             "Replays the launch on the original mesh, even when the track is sealed");
    b.toggle(r.endsSettled, "shortcut.settled", true, "Ends a launch early once the car has come to rest");
    return r;
}

} // namespace shakedown::launches
