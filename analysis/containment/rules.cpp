#include "analysis/containment/rules.h"

namespace shakedown::containment {
namespace {

// Each scale is {limits, slider, step, unit}.

void bindReach(Binder& b, ReachRules& r) {
    b.number(r.carWidth, "reach.car_width", 2, {{0.1, 20}, {0.5, 4}, 0.05, "m"}, "A narrower gap holds the car");
    b.number(r.slope, "reach.slope", 60, {{1, 80}, {20, 80}, 1, "°"}, "The steepest ground that it climbs");
    b.number(r.step, "reach.step", 0.85, {{0, 5}, {0, 1.5}, 0.05, "m"},
             "A face this high, with ground on top, is a step and no wall");
    b.number(r.drop, "reach.drop", 12, {{0.5, 1000}, {1, 30}, 0.5, "m"}, "A longer fall counts as the void");
    b.number(r.clearFrom, "reach.clear_from", 0.25, {{0.02, 5}, {0.05, 1}, 0.05, "m"},
             "Over the ground; it drives over what is lower");
    b.number(r.clearTo, "reach.clear_to", 1.5, {{0.1, 20}, {0.5, 4}, 0.05, "m"},
             "Over the ground; it drives under what is higher");
    b.number(r.narrowWidth, "reach.narrow_width", 0.5, {{0.05, 20}, {0.1, 2}, 0.05, "m"},
             "What a car this narrow can reach is allowed too");
    b.number(r.leastTrap, "reach.least_trap", 0, {{0, 1e6}, {0, 20}, 0.5, "m²"},
             "Of room for the car's centre; a smaller pit is no trap");
    b.number(r.cell, "reach.cell", 1, {{0.05, 1000}, {0.25, 4}, 0.25, "m"},
             "Of the grid. Keep it to half the car's width, or gaps are missed");
}

void bindSeal(Binder& b, SealRules& r) {
    b.toggle(r.apply, sealKey, false, "Seals the mesh in memory, and audits the sealed file in its place");
    b.number(r.tolerance, "seal.tolerance", 0.25, {{0.01, 2}, {0.05, 0.5}, 0.05, "m"},
             "How far the ribbon may stray from the outline");
    b.number(r.spacing, "seal.spacing", 0.6, {{0.05, 5}, {0.2, 1.5}, 0.05, "m"},
             "From a wall to the second one behind it");
    b.number(r.depth, "seal.depth", 0.8, {{0, 50}, {0, 3}, 0.1, "m"}, "Of the ribbon, under the lowest ground near");
    b.number(r.height, "seal.height", 7, {{0.1, 200}, {2, 20}, 0.5, "m"},
             "Of the ribbon, over the highest ground near");
    b.number(r.fenceRise, "seal.fence_rise", 4.5, {{0, 200}, {0, 10}, 0.1, "m"},
             "Of the wall behind a fence, over that fence");
    b.number(r.barrierRise, "seal.barrier_rise", 2.2, {{0, 200}, {0, 6}, 0.1, "m"},
             "Added to tyre walls and rails, which are ramps as drawn");
}

void bindNet(Binder& b, NetRules& r) {
    b.number(r.outFor, "net.out_for", 0.4, {{0, 100}, {0, 2}, 0.05, "s"},
             "Outside the allowed region, until the net fires");
    b.number(r.underBy, "net.under_by", 3, {{0, 100}, {0.5, 8}, 0.1, "m"}, "Below the ground");
    b.number(r.underFor, "net.under_for", 0.25, {{0, 100}, {0, 2}, 0.05, "s"}, "That far below, until it fires");
    b.number(r.perchedBy, "net.perched_by", 1.4, {{0, 100}, {0.5, 4}, 0.1, "m"},
             "Above the ground, still, with at most one wheel down");
    b.number(r.perchedFor, "net.perched_for", 2, {{0, 100}, {0, 6}, 0.1, "s"}, "Perched, until it fires");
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
