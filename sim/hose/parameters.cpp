#include "sim/hose/parameters.h"

#include <algorithm>

namespace shakedown::hose {
namespace {

// Each scale is {limits, slider, step, unit}.

void bindFixes(Binder& b, FixParameters& p) {
    b.toggle(p.direction, "fix.direction", true,
             "Adds lift and wander to the push, which otherwise lies along the hose");
    b.toggle(p.mass, "fix.mass", true, "Makes a wild nozzle heavier than a node of its hose");
    b.number(p.wildInverseMass, "fix.inverse_mass", 0.13, {{0.001, 100}, {0.01, 1}, 0.01},
             "Of the last node while it is wild, with the mass fix; the others have 1");
}

void bindPump(Binder& b, PumpParameters& p) {
    b.number(p.price, "pump.price", 7.87, {{0, 99.99}, {2.5, 7.87}, 0.01, "$/gal"}, "The price is the pressure");
    b.number(p.floorPrice, "pump.floor_price", 2.5, {{0, 99.99}, {0, 5}, 0.01, "$/gal"},
             "The pressure is 0 at this price");
    b.number(p.ceilingPrice, "pump.ceiling_price", 7.87, {{0, 99.99}, {5, 15}, 0.01, "$/gal"},
             "The pressure is 1 from this price up");
    b.number(p.flow, "pump.flow", 10, {{0, 1000}, {0, 40}, 0.5, "gpm"}, "The gallons a minute that the meter counts");
}

void bindNozzle(Binder& b, NozzleParameters& p) {
    b.number(p.leastThrust, "nozzle.least_thrust", 2, {{0, 1e5}, {0, 20}, 0.5, "N"}, "At a pressure of 0");
    b.number(p.mostThrust, "nozzle.most_thrust", 62, {{0, 1e5}, {0, 620}, 1, "N"}, "At a pressure of 1");
    b.number(p.mass, "nozzle.mass", 1.35, {{0.001, 1000}, {0.2, 5}, 0.05, "kg"}, "Turns thrust into acceleration");
    b.number(p.spout, "nozzle.spout", 0.3, {{0.05, 2}, {0.1, 0.6}, 0.01, "m"}, "From the grip to the tip");
    b.number(p.easing, "nozzle.easing", 12, {{0, 1000}, {0, 40}, 0.5, "1/s"},
             "How quickly it spins to follow the hose");
    b.number(p.wobble, "nozzle.wobble", 0.6, {{0, 10}, {0, 2}, 0.05}, "Noise added to the way that it would face");
}

void bindLeap(Binder& b, LeapParameters& p) {
    b.number(p.recoil, "leap.recoil", 0.5, {{0, 10}, {0, 1}, 0.05}, "The share of the push that stays straight back");
    b.number(p.lift, "leap.lift", 1.27, {{0, 100}, {0, 3}, 0.01},
             "Upward, fading as it climbs and as the hose draws taut");
    b.number(p.floorLift, "leap.floor_lift", 2, {{0, 100}, {0, 5}, 0.05}, "Upward, below 0.7 m");
    b.number(p.surge, "leap.surge", 0.35, {{0, 10}, {0, 1}, 0.05}, "Noise in the lift");
    b.number(p.tamed, "leap.tamed", 0, {{0, 1}, {0, 1}, 0.05}, "At 1, the lift is halved");
    b.number(p.wander, "leap.wander", 0.55, {{0, 10}, {0, 2}, 0.05}, "Noise along each level axis");
    b.number(p.homing, "leap.homing", 0.4, {{0, 10}, {0, 2}, 0.05}, "On the level, towards the pump");
    b.number(p.noiseRate, "leap.noise_rate", 2, {{0, 1000}, {0, 8}, 0.1, "Hz"}, "Of every noise");
}

void bindRope(Binder& b, RopeParameters& p) {
    b.integer(p.nodes, "rope.nodes", 22, {{3, 64}, {3, 64}, 1},
              "The first is pinned at the pump, and the last carries the nozzle");
    b.number(p.length, "rope.length", 4.2, {{2.5, 20}, {2.5, 8}, 0.1, "m"}, "Of the hose");
    b.number(p.compliance, "rope.compliance", 0, {{0, 1}, {0, 0.002}, 0.00005, "m/N"},
             "Of each link, for nodes of 1 kg; 0 is rigid");
    b.number(p.drag, "rope.drag", 1, {{0, 1000}, {0, 5}, 0.1, "1/s"}, "On every node");
    b.number(p.friction, "rope.friction", 0.3, {{0, 1}, {0, 1}, 0.01},
             "The share of its sliding speed that a touching node loses in a step");
    b.number(p.gravity, "rope.gravity", 9.81, {{0.1, 1000}, {1, 20}, 0.01, "m/s²"}, "On the hose and the fuel");
    b.integer(p.passes, "solver.passes", 9, {{1, 1000}, {1, 40}, 1}, "Over the links, in each step");
    b.toggle(p.diagnostics, "solver.diagnostics", true, "Measures each step on a copy, which changes nothing");
}

void bindSpray(Binder& b, SprayParameters& p) {
    b.number(p.muzzleSpeed, "spray.muzzle_speed", 7.4, {{0, 200}, {0, 20}, 0.1, "m/s"},
             "At a pressure of 0, and whenever it is held");
    b.number(p.muzzleGain, "spray.muzzle_gain", 1.8, {{0, 20}, {1, 3}, 0.05},
             "Multiplies that for a wild nozzle at a pressure of 1");
    b.number(p.rate, "spray.rate", 410, {{0, 1e5}, {0, 2000}, 10, "1/s"}, "Drops born, while the pool has room");
    b.integer(p.pool, "spray.pool", 1400, {{0, 20'000}, {0, 4000}, 50}, "The most drops alive at once");
    b.number(p.spread, "spray.spread", 0.06, {{0, 1}, {0, 0.3}, 0.01}, "Scatter, as a share of the muzzle speed");
    b.toggle(p.sheet, "spray.sheet", true, "A drop that would land at once is born there, in a sheet along the ground");
    b.number(p.sheetWithin, "spray.sheet_within", 0.085, {{0, 2}, {0, 0.3}, 0.005, "s"},
             "How soon it must be about to land");
    b.number(p.sheetRise, "spray.sheet_rise", 1.1, {{0, 50}, {0, 4}, 0.1, "m/s"},
             "The least upward speed of a drop in the sheet");
}

} // namespace

double PumpParameters::pressure() const {
    return std::clamp((price - floorPrice) / (ceilingPrice - floorPrice), 0.0, 1.0);
}

Parameters bindParameters(Binder& binder) {
    Parameters p;
    bindFixes(binder, p.fix);
    bindPump(binder, p.pump);
    bindNozzle(binder, p.nozzle);
    bindLeap(binder, p.leap);
    bindRope(binder, p.rope);
    bindSpray(binder, p.spray);
    return p;
}

} // namespace shakedown::hose
