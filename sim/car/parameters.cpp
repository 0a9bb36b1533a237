#include "sim/car/parameters.h"

#include "core/base/portable_math.h"

namespace shakedown::car {

Parameters bindParameters(Binder& b, double defaultMass) {
    Parameters p;
    b.number(p.mass, "car.mass", defaultMass, {{10, 1e5}, {200, 3000}, 5, "kg"}, "Mass of the car, with its driver");
    b.number(p.length, "car.length", 4.4, {{0.5, 25}, {1.5, 7}, 0.05, "m"}, "Length of the car's body, which is a box");
    b.number(p.width, "car.width", 2, {{0.3, 6}, {1, 3}, 0.05, "m"},
             "Width of the car's body. If the scene audits a track, give the audit's car the same width");
    b.number(p.height, "car.height", 0.7, {{0.2, 5}, {0.3, 2}, 0.05, "m"},
             "Height of the car's body, without the clearance under it");
    b.number(p.clearance, "car.clearance", 0.25, {{0.05, 2}, {0.1, 0.6}, 0.01, "m"},
             "Gap between the ground and the car's body, at rest");
    b.number(p.massDrop, "car.mass_drop", 0.2, {{-2, 2}, {-0.2, 0.5}, 0.01, "m"},
             "Distance of the car's centre of mass below the middle of its body");
    b.number(p.wheelbase, "car.wheelbase", 0.62, {{0.2, 1}, {0.4, 0.9}, 0.01},
             "Distance between the axles, as a fraction of the car's length");
    b.number(p.wheelRadius, "car.wheel_radius", 0.33, {{0.05, 1.5}, {0.15, 0.6}, 0.01, "m"},
             "Radius of each wheel, which is simulated as one raycast");
    b.number(p.power, "car.power", 220, {{0, 1e4}, {20, 600}, 5, "kW"},
             "Engine power at the wheels, shared by all four");
    b.number(p.pull, "car.pull", 0.85, {{0, 10}, {0.2, 2}, 0.05, "g"},
             "Highest acceleration that the engine can give, at low speed");
    b.number(p.drag, "car.drag", 0.9, {{0, 20}, {0, 3}, 0.05, "kg/m"},
             "Air drag of the car: the force is this times speed squared");
    b.number(p.grip, "car.grip", 1.3, {{0.05, 20}, {0.3, 3}, 0.05, "g"},
             "Highest sideways acceleration that the tyres can give");
    b.number(p.brake, "car.brake", 1, {{0, 10}, {0.2, 2}, 0.05, "g"}, "Deceleration at full brake");
    b.number(p.handbrakeGrip, "car.handbrake_grip", 0.35, {{0, 1}, {0, 1}, 0.05},
             "Fraction of their grip that the rear tyres keep while the handbrake is on");
    b.number(p.lock, "car.lock", 32, {{1, 70}, {10, 50}, 1, "°"}, "Largest steering angle of the front wheels");
    b.number(p.bounce, "car.bounce", 1.8, {{0.5, 6}, {0.8, 3.5}, 0.05, "Hz"},
             "Natural frequency of the suspension; higher is stiffer");
    b.number(p.damping, "car.damping", 0.5, {{0, 2}, {0.1, 1.2}, 0.05},
             "Damping ratio of the suspension; at 1 the car does not bounce");
    b.number(p.travel, "car.travel", 0.25, {{0.02, 2}, {0.05, 0.6}, 0.01, "m"},
             "Suspension travel of each wheel, from hanging freely to fully compressed");
    b.number(p.scrape, "car.scrape", 0.3, {{0, 5}, {0, 1}, 0.05},
             "Friction of the car's body against walls and the ground");
    return p;
}

Shortcuts bindShortcuts(Binder& b) {
    Shortcuts s;
    b.toggle(s.nearRays, "shortcut.rays", true,
             "Saves time by testing the wheels' rays only against a cached list of nearby triangles");
    b.toggle(s.nearBody, "shortcut.contacts", true,
             "Saves time by skipping collision tests while nothing is near the car's body");
    return s;
}

driving::CarSpec specOf(const Parameters& p) {
    return {"Shakedown's Bullet car: " + roundedText(p.mass, 6) + " kg, " + roundedText(p.length) + " × " +
                roundedText(p.width) + " × " + roundedText(p.height) + " m, " + roundedText(p.power) + " kW",
            glm::dvec3(p.length, p.height, p.width) / 2.0,
            static_cast<float>(p.clearance + p.height / 2),
            static_cast<float>(p.wheelbase * p.length),
            static_cast<float>(p.wheelRadius),
            static_cast<float>(p.lock * portable::pi / 180),
            static_cast<float>(p.grip)};
}

} // namespace shakedown::car
