#pragma once

#include "analysis/driving/car.h"
#include "core/tuning/binder.h"

namespace shakedown::car {

/// Optimisations that save Bullet work. The benchmark times each one, and counts the results that it changes.
struct Shortcuts {
    bool nearRays = true; ///< Test the wheels' rays only against a cached list of triangles near the car.
    bool nearBody = true; ///< Collide only with triangles that almost touch the body; with none, skip the solver.
};

// `bindParameters` gives each field's unit and meaning.
struct Parameters {
    double mass = 0;
    double length = 0;
    double width = 0;
    double height = 0;
    double clearance = 0;
    double massDrop = 0;
    double wheelbase = 0;
    double wheelRadius = 0;
    double power = 0;
    double pull = 0;
    double drag = 0;
    double grip = 0;
    double brake = 0;
    double handbrakeGrip = 0;
    double lock = 0;
    double bounce = 0;
    double damping = 0;
    double travel = 0;
    double scrape = 0;
    Shortcuts shortcuts;
};

/// Binds every parameter except the shortcuts.
Parameters bindParameters(Binder& binder, double defaultMass = 1300);
Shortcuts bindShortcuts(Binder& binder);
driving::CarSpec specOf(const Parameters& parameters);

} // namespace shakedown::car
