#include "sim/hill/parameters.h"

namespace shakedown::hill {
namespace {

// Each scale is {limits, slider, step, unit}.

void bindRoad(Binder& b, RoadParameters& p) {
    b.number(p.gradeCeiling, "road.grade_ceiling", -0.02, {{-1, 10}, {-0.06, 0.12}, 0.001, "m/m"},
             "No generated grade is above this; negative is downhill");
    b.number(p.crestHeight, "road.crest_height", 0.115, {{0, 1}, {0, 0.25}, 0.005, "m/m"},
             "Grade added at the centre of each of the three crests");
    b.number(p.crestWidth, "road.crest_width", 46, {{5, 500}, {20, 100}, 1, "m"},
             "A crest reaches 1.6 of these either way");
    b.number(p.crestOffset, "road.crest_offset", 71.2, {{-1000, 1000}, {-150, 150}, 0.1, "m"},
             "Moves the crests along the road");
    b.toggle(p.taperCrests, "road.taper_crests", false,
             "Fades each crest to nothing at its edges, so that it leaves no crease");
    b.number(p.length, "road.length", 3695, {{500, 50'000}, {1000, 6000}, 5, "m"},
             "Of the generated road, on the level");
    b.numbers(p.baseDistances, "road.base_distances",
              {0, 884.5, 958, 1031.5, 1771.5, 1845, 1918, 2658, 2731.5, 2805, 3695}, {{0, 50'000}, {}, 0, "m"},
              "Where the knots of the base grade are");
    b.numbers(p.baseGrades, "road.base_grades",
              {-0.055, -0.1079, -0.1091, -0.1081, -0.1039, -0.1057, -0.1088, -0.0936, -0.087, -0.0796, -0.07},
              {{-1, 1}, {}, 0, "m/m"}, "The base grade at each knot; linear between them");
    b.number(p.hairpinRadius, "road.hairpin_radius", 9, {{8, 40}, {8, 40}, 0.5, "m"},
             "Of the hairpin before each crest");
    b.number(p.width, "road.width", 8, {{3, 40}, {4, 14}, 0.5, "m"},
             "Of the tarmac, unless a road file gives its edges");
    b.number(p.verge, "road.verge", 3, {{0, 20}, {0, 6}, 0.5, "m"}, "Grass between the tarmac and the fence");
    b.number(p.smoothing, "road.smoothing", 20, {{0, 2000}, {0, 100}, 1, "m"},
             "A road file's heights are averaged over this length");
    b.toggle(p.reverse, "road.reverse", false, "Drives a road file from its end to its start");
    b.number(p.leastCrease, "road.least_crease", 0.02, {{0.001, 10}, {0.005, 0.2}, 0.005, "m/m"},
             "A jump in grade of this much is reported as a crease");
}

void bindCart(Binder& b, CartParameters& p) {
    b.number(p.gravity, "cart.gravity", 9.81, {{0, unbounded}, {0, 25}, 0.01, "m/s²"},
             "Pulls a cart down slopes, and back onto the road");
    b.number(p.gravityGain, "cart.gravity_gain", 3.4, {{0, unbounded}, {0, 8}, 0.05, "×"},
             "Exaggerates the pull of slopes");
    b.number(p.rolling, "cart.rolling", 0.14, {{0, unbounded}, {0, 1}, 0.01, "m/s²"}, "Rolling resistance on tarmac");
    b.number(p.grassRolling, "cart.grass_rolling", 3, {{0, unbounded}, {1, 10}, 0.1, "×"},
             "Multiplies rolling resistance on grass");
    b.number(p.drag, "cart.drag", 0.0052, {{0, unbounded}, {0, 0.015}, 0.0001, "1/m"},
             "Air drag is this times the square of speed");
    b.number(p.scrub, "cart.scrub", 1.2, {{0, unbounded}, {0, 8}, 0.1, "m/s²"},
             "Speed lost in a turn at the limit of grip");
    b.number(p.brake, "cart.brake", 15, {{0, unbounded}, {0, 30}, 0.5, "m/s²"}, "The only pedal");
    b.number(p.airBrake, "cart.air_brake", 0.15, {{0, 1}, {0, 1}, 0.05, "×"},
             "Share of the brake that works in the air");
    b.number(p.grip, "cart.grip", 22, {{0.1, 1000}, {5, 40}, 0.5, "m/s²"}, "The most sideways acceleration on tarmac");
    b.number(p.grassGrip, "cart.grass_grip", 0.7, {{0.01, 1}, {0.1, 1}, 0.05, "×"}, "Share of that grip left on grass");
    b.number(p.turningRadius, "cart.turning_radius", 3.5, {{0.5, 100}, {2, 12}, 0.5, "m"},
             "At full lock and low speed");
    b.number(p.turnRate, "cart.turn_rate", 1.4, {{0.01, 100}, {0.5, 4}, 0.05, "rad/s"},
             "The fastest that it turns; less is easier on a keyboard");
    b.number(p.steerResponse, "cart.steer_response", 0.1, {{0, 5}, {0, 0.5}, 0.01, "s"},
             "How long the wheels lag the steering");
}

void bindCrash(Binder& b, CrashParameters& p) {
    b.number(p.landingSpeed, "crash.landing_speed", 12, {{0, 1000}, {1, 25}, 0.5, "m/s"},
             "Landing harder than this is a crash, as is hitting the fence");
    b.number(p.delay, "crash.delay", 1.5, {{0, 60}, {0, 5}, 0.1, "s"}, "From a crash to the respawn");
    b.number(p.respawnSpeed, "crash.respawn_speed", 8, {{0, 200}, {0, 25}, 0.5, "m/s"},
             "The only speed that a cart is ever given back");
    b.integer(p.cratesLost, "crash.crates_lost", 1, {{0, 100}, {0, 7}, 1}, "Crates that a crash takes away");
}

void bindCrates(Binder& b, CrateParameters& p, GaugeParameters& gauge) {
    b.numbers(p.thrust, "crates.thrust", {0.45, 0.6, 0.8, 0.95, 1.15, 1.35, 1.6}, {{0, 1000}, {}, 0, "m/s²"},
              "What each crate adds, in the order they are taken");
    b.number(p.rate, "crates.rate", 0.35, {{0, 20}, {0, 2}, 0.01, "1/s"}, "Crates that fall while the gauge is full");
    b.number(p.dropAhead, "crates.drop_ahead", 90, {{5, 1000}, {20, 250}, 5, "m"},
             "How far ahead of the cart they fall");
    b.number(p.reach, "crates.reach", 1.3, {{0, 20}, {0.3, 4}, 0.1, "m"}, "A cart that passes this close takes one");
    b.number(gauge.emptySpeed, "gauge.empty_speed", 5, {{0, 200}, {0, 30}, 0.5, "m/s"},
             "The risk gauge falls to its floor at this speed");
    b.number(gauge.fullSpeed, "gauge.full_speed", 36, {{0, 200}, {10, 60}, 0.5, "m/s"},
             "The risk gauge fills at this speed");
    b.number(gauge.response, "gauge.response", 2, {{0, 100}, {0, 10}, 0.1, "s"}, "How long the gauge lags the speed");
    b.number(gauge.floorPerCrate, "gauge.floor_per_crate", 0.08, {{0, 1}, {0, 0.2}, 0.01},
             "Each crate held raises the gauge's floor by this");
}

void bindDrivers(Binder& b, DriverParameters& p, RivalParameters& rival) {
    b.choice(p.line, "driver.line", {"crates", "centre"}, "What the scripted driver steers for");
    b.number(p.topSpeed, "driver.top_speed", 60, {{0, 500}, {0, 60}, 0.5, "m/s"},
             "The scripted driver brakes above this");
    b.number(p.cornering, "driver.cornering", 0.45, {{0.01, 5}, {0.2, 1.5}, 0.01, "×"},
             "Share of the grip that the scripted driver plans to use");
    b.number(p.braking, "driver.braking", 0.75, {{0.01, 2}, {0.2, 1}, 0.01, "×"},
             "Share of the brake that both drivers plan to use");
    b.number(rival.drag, "rival.drag", 0.0015, {{0, unbounded}, {0, 0.015}, 0.0001, "1/m"},
             "Less than the player's, as the rival takes no crates");
    b.number(rival.cornering, "rival.cornering", 0.5, {{0.01, 5}, {0.2, 1.5}, 0.01, "×"},
             "Share of the grip that the rival plans to use");
    b.number(rival.catchUp, "rival.catch_up", 2.4, {{0, 100}, {0, 6}, 0.1, "m/s²"},
             "The most thrust it gets when behind");
    b.number(rival.mercy, "rival.mercy", 1.9, {{0, 100}, {0, 6}, 0.1, "m/s²"}, "The most it is held back when ahead");
    b.number(rival.bandGap, "rival.band_gap", 40, {{0.1, 10'000}, {5, 200}, 1, "m"},
             "The gap at which the rubber band is at full stretch");
    b.number(rival.mercyFadeSpeed, "rival.mercy_fade_speed", 14, {{0, 200}, {0, 30}, 0.5, "m/s"},
             "Below this, mercy fades in proportion to speed; 0 never fades");
}

} // namespace

Parameters bindParameters(Binder& binder) {
    Parameters p{};
    bindRoad(binder, p.road);
    bindCart(binder, p.cart);
    binder.number(p.start.distance, "start.distance", 0, {{0, 250'000}, {0, 3600}, 5, "m"},
                  "Where along the road both carts start");
    binder.number(p.start.speed, "start.speed", 6, {{0, unbounded}, {0, 40}, 0.5, "m/s"},
                  "The push that both carts start with");
    bindCrash(binder, p.crash);
    bindCrates(binder, p.crates, p.gauge);
    bindDrivers(binder, p.driver, p.rival);
    return p;
}

} // namespace shakedown::hill
