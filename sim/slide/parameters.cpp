#include "sim/slide/parameters.h"

#include "sim/slide/kinds.h"

namespace shakedown::slide {
namespace {

// Each scale is {limits, slider, step, unit}.

void bindPump(Binder& b, PumpParameters& p) {
    b.toggle(p.on, "pump.running", true, "Feeds the lip's own velocity into the pressure");
    b.toggle(p.filtered, "pump.filtered", true,
             "Through two poles, which drive the slow mode and damp the rails' fast one");
    b.number(p.cutOff, "pump.cut_off", 1.6, {{0.01, 100}, {0.5, 6}, 0.05, "Hz"}, "Of each pole");
    b.number(p.strength, "pump.strength", 120, {{0, 1e4}, {0, 300}, 5, "kg/s"}, "On a node of the bed, at full gain");
    b.number(p.fullSwing, "pump.full_swing", 0.25, {{1e-4, 100}, {0.02, 0.6}, 0.01, "m²"},
             "The gain falls to 0 as the lip's amplitude squared nears this");
}

void bindShove(Binder& b, ShoveParameters& p) {
    b.number(p.leastSpeed, "shove.least_speed", 3, {{0, 30}, {0, 10}, 0.1, "m/s"},
             "Each rider is given a speed between this and the most");
    b.number(p.mostSpeed, "shove.most_speed", 3.8, {{0, 30}, {0, 10}, 0.1, "m/s"}, "Of a shove");
    b.number(p.height, "shove.height", 1, {{0, 1}, {0, 1}, 0.05}, "Where it lands, as a share of the rider's height");
    b.number(p.first, "shove.first", 2, {{0, 1e4}, {0, 10}, 0.1, "s"}, "When the first is due");
    b.number(p.interval, "shove.interval", 1, {{0.3, 1e4}, {0.3, 5}, 0.05, "s"}, "From one until the next is due");
    b.toggle(p.timed, "shove.timed", true, "A shove that is due waits for the lip's phase, for up to 3 s");
    b.number(p.phase, "shove.phase", 240, {{0, 360}, {0, 360}, 5, "°"},
             "0 is the lip rising through its middle, and 90 its top");
    b.number(p.phaseStep, "shove.phase_step", 0, {{0, 360}, {0, 90}, 5, "°"},
             "Added to that for each rider, which sweeps the breath");
}

void bindRiders(Binder& b, RiderParameters& p) {
    Texts casts{"nine", "delegation", "none", "balls"};
    for (const Kind& kind : kinds())
        if (kind.name != "ball")
            casts.push_back(kind.name);
    b.choice(p.cast, "riders.cast", casts, "One of each kind, the 21 of the delegation, twelve balls, or one alone");
    b.number(p.collapse, "riders.collapse", 0.09, {{0, 100}, {0, 1}, 0.01, "s"},
             "From first touching the slide until the rigidity is 0");
    b.number(p.poseCompliance, "riders.pose_compliance", 2e-5, {{0, 1}, {0, 0.001}, 0.00001, "m/N"},
             "Of the springs that hold a pose, at a rigidity of 1");
    b.number(p.hardGrip, "riders.hard_grip", 0.8, {{0, 5}, {0, 1.5}, 0.05},
             "Multiplies the friction of the three rigid riders");
    b.number(p.hatGrip, "riders.hat_grip", 60, {{0, 1e6}, {0, 300}, 5, "N"},
             "The pull that takes the general's hat off");
    b.number(p.heapGap, "riders.heap_gap", 0.25, {{0, 5}, {0, 1}, 0.05, "m"},
             "A rider that rests this near another is on the heap");
}

void bindLattice(Binder& b, LatticeParameters& p) {
    const auto stiffness = [&](double& field, const char* key, double byDefault, const char* meaning) {
        b.number(field, key, byDefault, {{0, 1e6}, {0, 3 * byDefault}, byDefault / 40, "N/m"}, meaning);
    };
    b.toggle(p.stepped, "lattice.stepped", true, "Off, it stands still while the riders and the clock go on");
    b.toggle(p.liveNormal, "lattice.live_normal", false,
             "Pressure follows the moving surface and its area, not the rest normal");
    b.number(p.nodeMass, "lattice.node_mass", 20, {{0.5, 1e4}, {5, 60}, 0.5, "kg"},
             "Stiffness and pressure stay as they are when it changes");
    b.number(p.pressure, "lattice.pressure", 180, {{0, 1e4}, {0, 400}, 5, "N"}, "On a node of the bed");
    b.number(p.railArea, "lattice.rail_area", 4, {{0, 50}, {1, 6}, 0.1}, "Multiplies the pressure on a node of a rail");
    b.number(p.drag, "lattice.drag", 1.3, {{0, 1000}, {0, 4}, 0.05, "1/s"}, "On every node");
    stiffness(p.bedStiffness, "lattice.bed_stiffness", 30'000, "Of the bed's lengthwise links");
    stiffness(p.railStiffness, "lattice.rail_stiffness", 40'000, "Of the rails' lengthwise links");
    b.number(p.shortBy, "lattice.short_by", 0.1, {{0, 0.9}, {0, 0.3}, 0.01, "m/m"},
             "How much lengthwise links are too short, which draws them taut");
    stiffness(p.acrossStiffness, "lattice.across_stiffness", 240, "Of the links across");
    stiffness(p.diagonalStiffness, "lattice.diagonal_stiffness", 120, "Of the diagonal links");
    stiffness(p.bedTether, "lattice.bed_tether", 560, "Holds a node of the bed to its rest pose, along the normal");
    stiffness(p.railTether, "lattice.rail_tether", 4800, "The same for a node of a rail");
    stiffness(p.planeTether, "lattice.plane_tether", 4800, "Holds any node to its rest pose, in the plane");
    b.number(p.firstSwing, "lattice.first_swing", 0.3, {{-2, 2}, {0, 0.6}, 0.01, "m"},
             "How far the bed bulges at the start");
}

void bindWorld(Binder& b, WorldParameters& p) {
    b.number(p.gravity, "world.gravity", 11, {{0.1, 200}, {5, 25}, 0.1, "m/s²"}, "On the riders and the lattice");
    b.number(p.slideBounce, "world.slide_bounce", 0.5, {{0, 1}, {0, 1}, 0.05},
             "Restitution, against the surface's own velocity");
    b.number(p.slideFriction, "world.slide_friction", 0.15, {{0, 5}, {0, 1}, 0.01}, "Of the slide and its run-out");
    b.number(p.tarmacBounce, "world.tarmac_bounce", 0.3, {{0, 1}, {0, 1}, 0.05},
             "Restitution of the tarmac, the limousine and other riders");
    b.number(p.tarmacFriction, "world.tarmac_friction", 0.6, {{0, 5}, {0, 1.5}, 0.05}, "Of the same");
    b.number(p.leastBounce, "world.least_bounce", 1, {{0, 100}, {0, 3}, 0.05, "m/s"},
             "A slower impact does not bounce");
    b.number(p.doorDrop, "world.door_drop", 0.8, {{0, 3}, {0, 1.5}, 0.05, "m"},
             "From the sill to the top of the slide");
    b.number(p.runOutRadius, "world.run_out_radius", 4, {{1, 20}, {1, 8}, 0.1, "m"},
             "Of the stiff curve at the foot of the slide");
    b.number(p.runOutRise, "world.run_out_rise", -10, {{-35, 40}, {-35, 30}, 1, "°"},
             "The slope at which it ends; at −35 there is none");
    b.number(p.limousine, "world.limousine", 17, {{14, 1000}, {14, 40}, 0.5, "m"}, "From the door to its near side");
}

} // namespace

Parameters bindParameters(Binder& b) {
    Parameters p;
    bindPump(b, p.pump);
    bindShove(b, p.shove);
    bindRiders(b, p.riders);
    bindLattice(b, p.lattice);
    bindWorld(b, p.world);
    b.integer(p.solver.substeps, "solver.substeps", 720, {{120, 10'000}, {240, 1440}, 60, "1/s"},
              "Rounded to a whole number in each frame");
    b.toggle(p.solver.sleeping, "solver.sleeping", true, "A rider that has settled is skipped until something hits it");
    b.toggle(p.solver.boundingBox, "solver.bounding_box", true, "Particles outside the slide's box never search it");
    return p;
}

} // namespace shakedown::slide
