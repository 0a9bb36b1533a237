#include "sim/hill/parameters.h"

namespace shakedown::hill {
namespace {

// Each scale is {limits, slider, step, unit}.

void bindRoad(Binder& b, RoadParameters& p) {
    b.number(p.gradeCeiling, "road.grade_ceiling", -0.02, {{-1, 10}, {-0.06, 0.12}, 0.001, "m/m"},
             "Upper limit on the grade of the generated road; negative is downhill");
    b.number(p.crestHeight, "road.crest_height", 0.115, {{0, 1}, {0, 0.25}, 0.005, "m/m"},
             "Grade added at the centre of each of the road's three crests");
    b.number(p.crestWidth, "road.crest_width", 46, {{5, 500}, {20, 100}, 1, "m"},
             "Sets the length of each crest along the road. The whole crest is 3.2 times this long");
    b.number(p.crestOffset, "road.crest_offset", 71.2, {{-1000, 1000}, {-150, 150}, 0.1, "m"},
             "Distance by which all three crests are moved along the road");
    b.toggle(p.taperCrests, "road.taper_crests", false,
             "Fades each crest out at its edges, so that the grade has no sudden jump there");
    b.number(p.length, "road.length", 3695, {{500, 50'000}, {1000, 6000}, 5, "m"},
             "Horizontal length of the generated road");
    b.numbers(p.baseDistances, "road.base_distances",
              {0, 884.5, 958, 1031.5, 1771.5, 1845, 1918, 2658, 2731.5, 2805, 3695}, {{0, 50'000}, {}, 0, "m"},
              "Distances along the road at which road.base_grades sets the grade");
    b.numbers(p.baseGrades, "road.base_grades",
              {-0.055, -0.1079, -0.1091, -0.1081, -0.1039, -0.1057, -0.1088, -0.0936, -0.087, -0.0796, -0.07},
              {{-1, 1}, {}, 0, "m/m"},
              "Grade at each of road.base_distances, before crests are added; linear in between");
    b.number(p.hairpinRadius, "road.hairpin_radius", 9, {{8, 40}, {8, 40}, 0.5, "m"},
             "Radius of the hairpin bend before each crest");
    b.number(p.width, "road.width", 8, {{3, 40}, {4, 14}, 0.5, "m"},
             "Width of the tarmac, unless a road file gives its edges");
    b.number(p.verge, "road.verge", 3, {{0, 20}, {0, 6}, 0.5, "m"},
             "Width of the grass between the tarmac and the fence");
    b.number(p.smoothing, "road.smoothing", 20, {{0, 2000}, {0, 100}, 1, "m"},
             "Length of road over which a road file's heights are averaged");
    b.toggle(p.reverse, "road.reverse", false, "Reverses a road file, so that the carts go from its end to its start");
    b.number(p.leastCrease, "road.least_crease", 0.02, {{0.001, 10}, {0.005, 0.2}, 0.005, "m/m"},
             "Smallest sudden change of grade that is reported as a crease");
}

void bindCart(Binder& b, CartParameters& p) {
    b.number(p.gravity, "cart.gravity", 9.81, {{0, unbounded}, {0, 25}, 0.01, "m/s²"},
             "Gravity, which pulls a cart down slopes and back onto the road after a jump");
    b.number(p.gravityGain, "cart.gravity_gain", 3.4, {{0, unbounded}, {0, 8}, 0.05, "×"},
             "Multiplies the pull of gravity along slopes, but not in the air");
    b.number(p.rolling, "cart.rolling", 0.14, {{0, unbounded}, {0, 1}, 0.01, "m/s²"},
             "Deceleration from rolling resistance on tarmac");
    b.number(p.grassRolling, "cart.grass_rolling", 3, {{0, unbounded}, {1, 10}, 0.1, "×"},
             "Multiplies rolling resistance on grass");
    b.number(p.drag, "cart.drag", 0.0052, {{0, unbounded}, {0, 0.015}, 0.0001, "1/m"},
             "Air drag of the player's cart: the deceleration is this times speed squared");
    b.number(p.scrub, "cart.scrub", 1.2, {{0, unbounded}, {0, 8}, 0.1, "m/s²"},
             "Deceleration from tyre slip in a turn at the limit of grip");
    b.number(p.brake, "cart.brake", 15, {{0, unbounded}, {0, 30}, 0.5, "m/s²"}, "Deceleration at full brake");
    b.number(p.airBrake, "cart.air_brake", 0.15, {{0, 1}, {0, 1}, 0.05, "×"},
             "Fraction of the braking that still works in the air");
    b.number(p.grip, "cart.grip", 22, {{0.1, 1000}, {5, 40}, 0.5, "m/s²"},
             "Highest sideways acceleration that the tyres can give on tarmac");
    b.number(p.grassGrip, "cart.grass_grip", 0.7, {{0.01, 1}, {0.1, 1}, 0.05, "×"},
             "Fraction of the tyres' grip that is left on grass");
    b.number(p.turningRadius, "cart.turning_radius", 3.5, {{0.5, 100}, {2, 12}, 0.5, "m"},
             "Turning radius at full steering and low speed");
    b.number(p.turnRate, "cart.turn_rate", 1.4, {{0.01, 100}, {0.5, 4}, 0.05, "rad/s"},
             "Fastest that a cart can turn; a lower rate is easier to steer with a keyboard");
    b.number(p.steerResponse, "cart.steer_response", 0.1, {{0, 5}, {0, 0.5}, 0.01, "s"},
             "Time by which the wheels lag behind the steering input");
}

void bindCrash(Binder& b, CrashParameters& p) {
    b.number(p.landingSpeed, "crash.landing_speed", 12, {{0, 1000}, {1, 25}, 0.5, "m/s"},
             "A cart crashes if it lands with a vertical impact speed above this");
    b.number(p.delay, "crash.delay", 1.5, {{0, 60}, {0, 5}, 0.1, "s"}, "Time from a crash to the respawn");
    b.number(p.respawnSpeed, "crash.respawn_speed", 8, {{0, 200}, {0, 25}, 0.5, "m/s"},
             "Speed of a cart when it respawns after a crash");
    b.integer(p.cratesLost, "crash.crates_lost", 1, {{0, 100}, {0, 7}, 1},
              "Number of crates that the player loses in a crash");
}

void bindCrates(Binder& b, CrateParameters& p, GaugeParameters& gauge) {
    b.numbers(p.thrust, "crates.thrust", {0.45, 0.6, 0.8, 0.95, 1.15, 1.35, 1.6}, {{0, 1000}, {}, 0, "m/s²"},
              "Acceleration that each crate adds, in the order that the crates are collected");
    b.number(p.rate, "crates.rate", 0.35, {{0, 20}, {0, 2}, 0.01, "1/s"},
             "How often crates drop while the risk gauge is full; slower as the gauge empties");
    b.number(p.dropAhead, "crates.drop_ahead", 90, {{5, 1000}, {20, 250}, 5, "m"},
             "Average distance ahead of the player at which a crate drops");
    b.number(p.reach, "crates.reach", 1.3, {{0, 20}, {0.3, 4}, 0.1, "m"},
             "The player collects a crate by passing within this distance of it");
    b.number(gauge.emptySpeed, "gauge.empty_speed", 5, {{0, 200}, {0, 30}, 0.5, "m/s"},
             "Speed at or below which the risk gauge falls to its minimum");
    b.number(gauge.fullSpeed, "gauge.full_speed", 36, {{0, 200}, {10, 60}, 0.5, "m/s"},
             "Speed at or above which the risk gauge fills, so that crates drop most often");
    b.number(gauge.response, "gauge.response", 2, {{0, 100}, {0, 10}, 0.1, "s"},
             "Time by which the risk gauge lags behind the player's speed");
    b.number(gauge.floorPerCrate, "gauge.floor_per_crate", 0.08, {{0, 1}, {0, 0.2}, 0.01},
             "Amount by which each crate held raises the risk gauge's minimum");
}

void bindDrivers(Binder& b, DriverParameters& p, RivalParameters& rival) {
    b.choice(p.line, "driver.line", {"crates", "centre"}, "What the scripted driver steers towards");
    b.number(p.topSpeed, "driver.top_speed", 60, {{0, 500}, {0, 60}, 0.5, "m/s"},
             "Speed above which the scripted driver brakes");
    b.number(p.cornering, "driver.cornering", 0.45, {{0.01, 5}, {0.2, 1.5}, 0.01, "×"},
             "Fraction of the tyres' grip that the scripted driver plans to use in bends");
    b.number(p.braking, "driver.braking", 0.75, {{0.01, 2}, {0.2, 1}, 0.01, "×"},
             "Fraction of full braking that the scripted driver and the rival plan to use");
    b.number(rival.drag, "rival.drag", 0.0015, {{0, unbounded}, {0, 0.015}, 0.0001, "1/m"},
             "Air drag of the rival's cart: the deceleration is this times speed squared");
    b.number(rival.cornering, "rival.cornering", 0.5, {{0.01, 5}, {0.2, 1.5}, 0.01, "×"},
             "Fraction of the tyres' grip that the rival plans to use in bends");
    b.number(rival.catchUp, "rival.catch_up", 2.4, {{0, 100}, {0, 6}, 0.1, "m/s²"},
             "Highest acceleration that rubber-banding gives the rival when it is behind");
    b.number(rival.mercy, "rival.mercy", 1.9, {{0, 100}, {0, 6}, 0.1, "m/s²"},
             "Highest deceleration that rubber-banding gives the rival when it is ahead");
    b.number(rival.bandGap, "rival.band_gap", 40, {{0.1, 10'000}, {5, 200}, 1, "m"},
             "Gap between the two carts at which rubber-banding reaches full strength");
    b.number(rival.mercyFadeSpeed, "rival.mercy_fade_speed", 14, {{0, 200}, {0, 30}, 0.5, "m/s"},
             "Below this speed, rival.mercy weakens as the rival slows; 0 turns the fade off");
}

} // namespace

Parameters bindParameters(Binder& binder) {
    Parameters p{};
    bindRoad(binder, p.road);
    bindCart(binder, p.cart);
    binder.number(p.start.distance, "start.distance", 0, {{0, 250'000}, {0, 3600}, 5, "m"},
                  "Distance along the road at which both carts start");
    binder.number(p.start.speed, "start.speed", 6, {{0, unbounded}, {0, 40}, 0.5, "m/s"},
                  "Speed at which both carts start");
    bindCrash(binder, p.crash);
    bindCrates(binder, p.crates, p.gauge);
    bindDrivers(binder, p.driver, p.rival);
    return p;
}

} // namespace shakedown::hill
