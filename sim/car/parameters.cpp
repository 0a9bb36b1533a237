#include "sim/car/parameters.h"

#include "core/base/portable_math.h"

namespace shakedown::car {

Parameters bindParameters(Binder& b, double defaultMass) {
    Parameters p;
    b.number(p.mass, "car.mass", defaultMass, {{10, 1e5}, {200, 3000}, 5, "kg"}, "With its driver");
    b.number(p.length, "car.length", 4.4, {{0.5, 25}, {1.5, 7}, 0.05, "m"}, "Of its body, which is a box");
    b.number(p.width, "car.width", 2, {{0.3, 6}, {1, 3}, 0.05, "m"}, "Of its body. Set reach.car_width to match");
    b.number(p.height, "car.height", 0.7, {{0.2, 5}, {0.3, 2}, 0.05, "m"}, "Of its body");
    b.number(p.clearance, "car.clearance", 0.25, {{0.05, 2}, {0.1, 0.6}, 0.01, "m"}, "Under its body, at rest");
    b.number(p.massDrop, "car.mass_drop", 0.2, {{-2, 2}, {-0.2, 0.5}, 0.01, "m"},
             "From the body's middle down to its centre of mass");
    b.number(p.wheelbase, "car.wheelbase", 0.62, {{0.2, 1}, {0.4, 0.9}, 0.01}, "As a share of its length");
    b.number(p.wheelRadius, "car.wheel_radius", 0.33, {{0.05, 1.5}, {0.15, 0.6}, 0.01, "m"}, "Each wheel is one ray");
    b.number(p.power, "car.power", 220, {{0, 1e4}, {20, 600}, 5, "kW"}, "At the wheels, which are all driven");
    b.number(p.pull, "car.pull", 0.85, {{0, 10}, {0.2, 2}, 0.05, "g"}, "The most that the engine gives, at low speed");
    b.number(p.drag, "car.drag", 0.9, {{0, 20}, {0, 3}, 0.05, "kg/m"}, "Times the speed squared");
    b.number(p.grip, "car.grip", 1.3, {{0.05, 20}, {0.3, 3}, 0.05, "g"}, "Of the tyres, sideways");
    b.number(p.brake, "car.brake", 1, {{0, 10}, {0.2, 2}, 0.05, "g"}, "Of the full brake");
    b.number(p.handbrakeGrip, "car.handbrake_grip", 0.35, {{0, 1}, {0, 1}, 0.05},
             "The share of their grip that the handbrake leaves the rear tyres");
    b.number(p.lock, "car.lock", 32, {{1, 70}, {10, 50}, 1, "°"}, "That the front wheels turn");
    b.number(p.bounce, "car.bounce", 1.8, {{0.5, 6}, {0.8, 3.5}, 0.05, "Hz"}, "Of the suspension; higher is stiffer");
    b.number(p.damping, "car.damping", 0.5, {{0, 2}, {0.1, 1.2}, 0.05}, "Of the suspension; at 1 it does not bounce");
    b.number(p.travel, "car.travel", 0.25, {{0.02, 2}, {0.05, 0.6}, 0.01, "m"}, "Of a wheel, from hanging to its stop");
    b.number(p.scrape, "car.scrape", 0.3, {{0, 5}, {0, 1}, 0.05}, "The friction of its body on a wall");
    return p;
}

Shortcuts bindShortcuts(Binder& b) {
    Shortcuts s;
    b.toggle(s.nearRays, "shortcut.rays", true, "Casts the wheels' rays at a kept list of near triangles");
    b.toggle(s.nearBody, "shortcut.contacts", true, "Skips the narrow phase where nothing is near the body");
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
