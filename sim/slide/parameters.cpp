#include "sim/slide/parameters.h"

#include "sim/slide/kinds.h"

namespace shakedown::slide {
namespace {

// Each scale is {limits, slider, step, unit}.

void bindPump(Binder& b, PumpParameters& p) {
    b.toggle(p.on, "pump.running", true,
             "Keeps the slide swinging, by adding pressure in step with the velocity of its lip");
    b.toggle(p.filtered, "pump.filtered", true,
             "Low-pass filters the pump's input, so that the slide swings slowly and does not shiver");
    b.number(p.cutOff, "pump.cut_off", 1.6, {{0.01, 100}, {0.5, 6}, 0.05, "Hz"},
             "Cut-off frequency of each of the two stages of the pump's low-pass filter");
    b.number(p.strength, "pump.strength", 120, {{0, 1e4}, {0, 300}, 5, "kg/s"},
             "Pump's force on each node of the slide's bed per unit of lip velocity, at full gain");
    b.number(p.fullSwing, "pump.full_swing", 0.25, {{1e-4, 100}, {0.02, 0.6}, 0.01, "m²"},
             "The pump weakens as the slide swings more. It stops pushing when the square of the swing's amplitude "
             "reaches this value");
}

void bindShove(Binder& b, ShoveParameters& p) {
    b.number(p.leastSpeed, "shove.least_speed", 3, {{0, 30}, {0, 10}, 0.1, "m/s"},
             "Lowest random speed at which a rider is shoved out of the door; most_speed caps it");
    b.number(p.mostSpeed, "shove.most_speed", 3.8, {{0, 30}, {0, 10}, 0.1, "m/s"},
             "Highest random speed at which a rider is shoved out of the door");
    b.number(p.height, "shove.height", 1, {{0, 1}, {0, 1}, 0.05},
             "Height at which a shove hits a rider: 0 is the feet, and 1 is the top of the head");
    b.number(p.first, "shove.first", 2, {{0, 1e4}, {0, 10}, 0.1, "s"},
             "Earliest time at which the first rider is shoved");
    b.number(p.interval, "shove.interval", 1, {{0.3, 1e4}, {0.3, 5}, 0.05, "s"},
             "Shortest time from one scripted shove to the next");
    b.toggle(p.timed, "shove.timed", true,
             "Makes each shove wait, for up to 3 s, until the slide's lip reaches shove.phase");
    b.number(p.phase, "shove.phase", 240, {{0, 360}, {0, 360}, 5, "°"},
             "Phase of the lip's swing at which to shove: 0 is rising through the middle, 90 the top");
    b.number(p.phaseStep, "shove.phase_step", 0, {{0, 360}, {0, 90}, 5, "°"},
             "Added to shove.phase after each rider, so that each is shoved at a different phase");
}

void bindRiders(Binder& b, RiderParameters& p) {
    Texts casts{"nine", "delegation", "none", "balls"};
    for (const Kind& kind : kinds())
        if (kind.name != "ball")
            casts.push_back(kind.name);
    b.choice(p.cast, "riders.cast", casts,
             "Who rides: nine different riders, a delegation of 21, nobody, 12 balls, or one rider");
    b.number(p.collapse, "riders.collapse", 0.09, {{0, 100}, {0, 1}, 0.01, "s"},
             "Time that a rider takes to go limp after first touching the slide or the ground");
    b.number(p.poseCompliance, "riders.pose_compliance", 2e-5, {{0, 1}, {0, 0.001}, 0.00001, "m/N"},
             "Softness of the springs that hold a rider's pose before the rider goes limp");
    b.number(p.hardGrip, "riders.hard_grip", 0.8, {{0, 5}, {0, 1.5}, 0.05},
             "Multiplies the friction of the rigid riders: the lectern, the cake and the stair");
    b.number(p.hatGrip, "riders.hat_grip", 60, {{0, 1e6}, {0, 300}, 5, "N"}, "Force that pulls the general's hat off");
    b.number(p.heapGap, "riders.heap_gap", 0.25, {{0, 5}, {0, 1}, 0.05, "m"},
             "A rider who stops within this distance of another counts as part of the heap");
}

void bindLattice(Binder& b, LatticeParameters& p) {
    const auto stiffness = [&](double& field, const char* key, double byDefault, const char* meaning) {
        b.number(field, key, byDefault, {{0, 1e6}, {0, 3 * byDefault}, byDefault / 40, "N/m"}, meaning);
    };
    b.toggle(p.stepped, "lattice.stepped", true,
             "Simulates the slide's surface; when off, the slide is frozen but the riders still move");
    b.toggle(p.liveNormal, "lattice.live_normal", false,
             "Pressure follows the slide's current normal and area, instead of its rest shape");
    b.number(p.nodeMass, "lattice.node_mass", 20, {{0.5, 1e4}, {5, 60}, 0.5, "kg"},
             "Mass of each node of the slide; stiffness and pressure do not scale with it");
    b.number(p.pressure, "lattice.pressure", 180, {{0, 1e4}, {0, 400}, 5, "N"},
             "Force of the air pressure on each node of the slide's bed");
    b.number(p.railArea, "lattice.rail_area", 4, {{0, 50}, {1, 6}, 0.1},
             "Multiplies the pressure on each node of the slide's side rails");
    b.number(p.drag, "lattice.drag", 1.3, {{0, 1000}, {0, 4}, 0.05, "1/s"},
             "Drag that damps the motion of each node of the slide");
    stiffness(p.bedStiffness, "lattice.bed_stiffness", 30'000,
              "Stiffness of the lengthwise springs in the slide's bed");
    stiffness(p.railStiffness, "lattice.rail_stiffness", 40'000,
              "Stiffness of the lengthwise springs in the slide's side rails");
    b.number(p.shortBy, "lattice.short_by", 0.1, {{0, 0.9}, {0, 0.3}, 0.01, "m/m"},
             "Fraction by which the slide's lengthwise springs are shortened, to pull them taut");
    stiffness(p.acrossStiffness, "lattice.across_stiffness", 240, "Stiffness of the springs that run across the slide");
    stiffness(p.diagonalStiffness, "lattice.diagonal_stiffness", 120, "Stiffness of the slide's diagonal springs");
    stiffness(p.bedTether, "lattice.bed_tether", 560,
              "Stiffness that pulls each bed node back to rest, along the slide's normal");
    stiffness(p.railTether, "lattice.rail_tether", 4800,
              "Stiffness that pulls each rail node back to rest, along the slide's normal");
    stiffness(p.planeTether, "lattice.plane_tether", 4800,
              "Stiffness that pulls each node back to rest, along and across the slide");
    b.number(p.firstSwing, "lattice.first_swing", 0.3, {{-2, 2}, {0, 0.6}, 0.01, "m"},
             "How far the slide's bed bulges at the start of the run");
}

void bindWorld(Binder& b, WorldParameters& p) {
    b.number(p.gravity, "world.gravity", 11, {{0.1, 200}, {5, 25}, 0.1, "m/s²"}, "Gravity on the riders and the slide");
    b.number(p.slideBounce, "world.slide_bounce", 0.5, {{0, 1}, {0, 1}, 0.05},
             "Restitution of a rider's bounce on the slide, relative to its moving surface");
    b.number(p.slideFriction, "world.slide_friction", 0.15, {{0, 5}, {0, 1}, 0.01},
             "Friction of the slide, and of the curved run-out at its foot");
    b.number(p.tarmacBounce, "world.tarmac_bounce", 0.3, {{0, 1}, {0, 1}, 0.05},
             "Restitution of a rider's bounce on the tarmac, the limousine or another rider");
    b.number(p.tarmacFriction, "world.tarmac_friction", 0.6, {{0, 5}, {0, 1.5}, 0.05},
             "Friction of a rider on the tarmac, the limousine or another rider");
    b.number(p.leastBounce, "world.least_bounce", 1, {{0, 100}, {0, 3}, 0.05, "m/s"},
             "Lowest impact speed at which a rider bounces");
    b.number(p.doorDrop, "world.door_drop", 0.8, {{0, 3}, {0, 1.5}, 0.05, "m"},
             "Height of the aircraft's door sill above the top of the slide");
    b.number(p.runOutRadius, "world.run_out_radius", 4, {{1, 20}, {1, 8}, 0.1, "m"},
             "Radius of the run-out, the rigid curve at the foot of the slide");
    b.number(p.runOutRise, "world.run_out_rise", -10, {{-35, 40}, {-35, 30}, 1, "°"},
             "Slope at the end of the slide's curved run-out; −35 removes the run-out");
    b.number(p.limousine, "world.limousine", 17, {{14, 1000}, {14, 40}, 0.5, "m"},
             "Distance from the aircraft's door to the near side of the limousine");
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
              "Rate of physics substeps, rounded so that each frame has a whole number of them");
    b.toggle(p.solver.sleeping, "solver.sleeping", true,
             "Stops simulating a rider who has settled, until something hits that rider");
    b.toggle(p.solver.boundingBox, "solver.bounding_box", true,
             "Skips the collision test with the slide for particles outside its bounding box");
    return p;
}

} // namespace shakedown::slide
