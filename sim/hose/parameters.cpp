#include "sim/hose/parameters.h"

#include <algorithm>

namespace shakedown::hose {
namespace {

// Each scale is {limits, slider, step, unit}.

void bindFixes(Binder& b, FixParameters& p) {
    b.toggle(p.direction, "fix.direction", true,
             "Adds lift and wander to a loose nozzle's push; when off, it pushes only along the hose");
    b.toggle(p.mass, "fix.mass", true, "Makes a loose nozzle heavier than the other nodes of the hose");
    b.number(p.wildInverseMass, "fix.inverse_mass", 0.13, {{0.001, 100}, {0.01, 1}, 0.01},
             "Inverse mass of a loose nozzle while fix.mass is on; the hose's nodes have 1");
}

void bindPump(Binder& b, PumpParameters& p) {
    b.number(p.price, "pump.price", 7.87, {{0, 99.99}, {2.5, 7.87}, 0.01, "$/gal"},
             "Price of the fuel, which also sets the pump's pressure");
    b.number(p.floorPrice, "pump.floor_price", 2.5, {{0, 99.99}, {0, 5}, 0.01, "$/gal"},
             "Price at or below which the pump's pressure is 0");
    b.number(p.ceilingPrice, "pump.ceiling_price", 7.87, {{0, 99.99}, {5, 15}, 0.01, "$/gal"},
             "Price at or above which the pump's pressure is 1, its maximum");
    b.number(p.flow, "pump.flow", 10, {{0, 1000}, {0, 40}, 0.5, "gpm"}, "Flow of fuel that the pump's meter counts");
}

void bindNozzle(Binder& b, NozzleParameters& p) {
    b.number(p.leastThrust, "nozzle.least_thrust", 2, {{0, 1e5}, {0, 20}, 0.5, "N"},
             "Thrust of a loose nozzle at zero pressure");
    b.number(p.mostThrust, "nozzle.most_thrust", 62, {{0, 1e5}, {0, 620}, 1, "N"},
             "Thrust of a loose nozzle at full pressure");
    b.number(p.mass, "nozzle.mass", 1.35, {{0.001, 1000}, {0.2, 5}, 0.05, "kg"},
             "Mass by which the nozzle's thrust is divided to give its acceleration");
    b.number(p.spout, "nozzle.spout", 0.3, {{0.05, 2}, {0.1, 0.6}, 0.01, "m"},
             "Length of the nozzle, from its grip to its tip");
    b.number(p.easing, "nozzle.easing", 12, {{0, 1000}, {0, 40}, 0.5, "1/s"},
             "How quickly the nozzle turns to follow the hose or the hand");
    b.number(p.wobble, "nozzle.wobble", 0.6, {{0, 10}, {0, 2}, 0.05},
             "Amount of random wobble in the direction that a loose nozzle points");
}

void bindLeap(Binder& b, LeapParameters& p) {
    b.number(p.recoil, "leap.recoil", 0.5, {{0, 10}, {0, 1}, 0.05},
             "Backward push on a loose nozzle, as a multiple of its thrust");
    b.number(p.lift, "leap.lift", 1.27, {{0, 100}, {0, 3}, 0.01},
             "Upward push on a loose nozzle, as a multiple of its thrust; weaker when high or taut");
    b.number(p.floorLift, "leap.floor_lift", 2, {{0, 100}, {0, 5}, 0.05},
             "Extra upward push on a loose nozzle below 0.7 m, as a multiple of its thrust");
    b.number(p.surge, "leap.surge", 0.35, {{0, 10}, {0, 1}, 0.05},
             "Random variation in leap.lift, as a fraction of it");
    b.number(p.tamed, "leap.tamed", 0, {{0, 1}, {0, 1}, 0.05},
             "Weakens leap.lift: 0 leaves the lift unchanged, and 1 halves it");
    b.number(p.wander, "leap.wander", 0.55, {{0, 10}, {0, 2}, 0.05},
             "Random horizontal push on a loose nozzle, as a multiple of its thrust");
    b.number(p.homing, "leap.homing", 0.4, {{0, 10}, {0, 2}, 0.05},
             "Horizontal pull on a loose nozzle towards the pump, as a multiple of its thrust");
    b.number(p.noiseRate, "leap.noise_rate", 2, {{0, 1000}, {0, 8}, 0.1, "Hz"},
             "Frequency of the nozzle's random surge, wander and wobble");
}

void bindRope(Binder& b, RopeParameters& p) {
    b.integer(p.nodes, "rope.nodes", 22, {{3, 64}, {3, 64}, 1},
              "Number of nodes in the hose, from the pump to the nozzle");
    b.number(p.length, "rope.length", 4.2, {{2.5, 20}, {2.5, 8}, 0.1, "m"}, "Length of the hose");
    b.number(p.compliance, "rope.compliance", 0, {{0, 1}, {0, 0.002}, 0.00005, "m/N"},
             "How easily each link of the hose stretches, for nodes of 1 kg; 0 is rigid");
    b.number(p.drag, "rope.drag", 1, {{0, 1000}, {0, 5}, 0.1, "1/s"}, "Air drag on each node of the hose");
    b.number(p.friction, "rope.friction", 0.3, {{0, 1}, {0, 1}, 0.01},
             "Fraction of sliding speed that a hose node loses in each step on a surface");
    b.number(p.gravity, "rope.gravity", 9.81, {{0.1, 1000}, {1, 20}, 0.01, "m/s²"},
             "Gravity on the hose and the drops of fuel");
    b.integer(p.passes, "solver.passes", 9, {{1, 1000}, {1, 40}, 1},
              "Number of solver iterations over the hose's links in each step");
    b.toggle(p.diagnostics, "solver.diagnostics", true,
             "Measures what the solver does in each step, without changing the motion");
}

void bindSpray(Binder& b, SprayParameters& p) {
    b.number(p.muzzleSpeed, "spray.muzzle_speed", 7.4, {{0, 200}, {0, 20}, 0.1, "m/s"},
             "Speed of the fuel as it leaves a held nozzle, or a loose nozzle at zero pressure");
    b.number(p.muzzleGain, "spray.muzzle_gain", 1.8, {{0, 20}, {1, 3}, 0.05},
             "Multiplies spray.muzzle_speed for a loose nozzle at full pressure");
    b.number(p.rate, "spray.rate", 410, {{0, 1e5}, {0, 2000}, 10, "1/s"},
             "How often drops of fuel are spawned, while spray.pool has room for them");
    b.integer(p.pool, "spray.pool", 1400, {{0, 20'000}, {0, 4000}, 50},
              "Largest number of drops that can exist at once");
    b.number(p.spread, "spray.spread", 0.06, {{0, 1}, {0, 0.3}, 0.01},
             "Random scatter in each drop's velocity, as a fraction of its speed");
    b.toggle(p.sheet, "spray.sheet", true,
             "Replaces each drop that would land within spray.sheet_within by a splash from the ground, so that the "
             "drop can be seen");
    b.number(p.sheetWithin, "spray.sheet_within", 0.085, {{0, 2}, {0, 0.3}, 0.005, "s"},
             "A drop that would land within this time is spawned as a splash");
    b.number(p.sheetRise, "spray.sheet_rise", 1.1, {{0, 50}, {0, 4}, 0.1, "m/s"},
             "Lowest upward speed of a drop in a splash");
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
