#include "analysis/containment/rules.h"

namespace shakedown::containment {
namespace {

// Each scale is {limits, slider, step, unit}.

void bindReach(Binder& b, ReachRules& r) {
    b.number(r.carWidth, "reach.car_width", 2, {{0.1, 20}, {0.5, 4}, 0.05, "m"},
             "Width of the car in the static audit. The car cannot pass through a narrower gap");
    b.number(r.slope, "reach.slope", 60, {{1, 80}, {20, 80}, 1, "°"},
             "Steepest slope that the car can climb in the static audit");
    b.number(r.step, "reach.step", 0.85, {{0, 5}, {0, 1.5}, 0.05, "m"},
             "Highest step that the car can climb. Anything higher counts as a wall");
    b.number(r.drop, "reach.drop", 12, {{0.5, 1000}, {1, 30}, 0.5, "m"},
             "Longest drop that the car can take. A longer fall counts as falling off the world");
    b.number(r.clearFrom, "reach.clear_from", 0.25, {{0.02, 5}, {0.05, 1}, 0.05, "m"},
             "Height of the car's underside above the ground. The car drives over lower obstacles");
    b.number(r.clearTo, "reach.clear_to", 1.5, {{0.1, 20}, {0.5, 4}, 0.05, "m"},
             "Height of the car's roof above the ground. The car drives under higher obstacles");
    b.number(
        r.narrowWidth, "reach.narrow_width", 0.5, {{0.05, 20}, {0.1, 2}, 0.05, "m"},
        "Width of a second, narrower test car. Dead ends that only this car can enter also count as inside the track");
    b.number(r.leastTrap, "reach.least_trap", 0, {{0, 1e6}, {0, 20}, 0.5, "m²"},
             "Smallest pit that counts as a trap, measured as the area open to the car's centre");
    b.number(r.cell, "reach.cell", 1, {{0.05, 1000}, {0.25, 4}, 0.25, "m"},
             "Cell size of the audit's grid. Above half the car's width, the audit can miss gaps");
}

void bindSeal(Binder& b, SealRules& r) {
    b.toggle(r.apply, sealKey, false,
             "Adds invisible walls to a copy of the mesh, and audits that sealed copy instead");
    b.number(r.tolerance, "seal.tolerance", 0.25, {{0.01, 2}, {0.05, 0.5}, 0.05, "m"},
             "How far the seal's walls may stray from the outline of the allowed region");
    b.number(r.spacing, "seal.spacing", 0.6, {{0.05, 5}, {0.2, 1.5}, 0.05, "m"},
             "Distance from a seal wall or a fence to the backing wall behind it");
    b.number(r.depth, "seal.depth", 0.8, {{0, 50}, {0, 3}, 0.1, "m"},
             "How far the seal's walls reach below the lowest ground nearby");
    b.number(r.height, "seal.height", 7, {{0.1, 200}, {2, 20}, 0.5, "m"},
             "Height of the seal's walls above the highest ground nearby");
    b.number(r.fenceRise, "seal.fence_rise", 4.5, {{0, 200}, {0, 10}, 0.1, "m"},
             "How far the seal's wall behind a fence rises above the top of the fence");
    b.number(r.barrierRise, "seal.barrier_rise", 2.2, {{0, 200}, {0, 6}, 0.1, "m"},
             "Height that sealing adds to tyre walls and rails, so that they do not act as ramps");
}

void bindNet(Binder& b, NetRules& r) {
    b.number(r.outFor, "net.out_for", 0.4, {{0, 100}, {0, 2}, 0.05, "s"},
             "Time that the car may be outside the allowed region before the safety net resets it");
    b.number(r.underBy, "net.under_by", 3, {{0, 100}, {0.5, 8}, 0.1, "m"},
             "Depth below the ground at which the car counts as having fallen through");
    b.number(r.underFor, "net.under_for", 0.25, {{0, 100}, {0, 2}, 0.05, "s"},
             "Time that the car may be deeper than net.under_by before the safety net resets it");
    b.number(r.perchedBy, "net.perched_by", 1.4, {{0, 100}, {0.5, 4}, 0.1, "m"},
             "A car is perched (stuck on top of something) if it has stopped with its centre this far above the "
             "ground, and at most one wheel touches anything");
    b.number(r.perchedFor, "net.perched_for", 2, {{0, 100}, {0, 6}, 0.1, "s"},
             "Time that the car may stay perched above the ground before the safety net resets it");
}

} // namespace

Rules bindRules(Binder& binder) {
    Rules rules;
    bindReach(binder, rules.reach);
    bindSeal(binder, rules.seal);
    bindNet(binder, rules.net);
    return rules;
}

} // namespace shakedown::containment
