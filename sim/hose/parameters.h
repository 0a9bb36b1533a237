#pragma once

#include "core/tuning/binder.h"

// `bindParameters` gives each field's unit and meaning.
namespace shakedown::hose {

struct FixParameters {
    bool mass = true;
    bool direction = true;
    double wildInverseMass = 0;
};

struct PumpParameters {
    double price = 0;
    double floorPrice = 0;
    double ceilingPrice = 0;
    double flow = 0;

    /// The price mapped to 0 at the floor price and 1 at the ceiling price, and clamped to that range.
    [[nodiscard]] double pressure() const;
};

struct NozzleParameters {
    double mass = 0;
    double leastThrust = 0;
    double mostThrust = 0;
    double spout = 0;
    double easing = 0;
    double wobble = 0;
};

/// The terms of the push on a wild nozzle while `fix.direction` is on.
struct LeapParameters {
    double recoil = 0;
    double lift = 0;
    double floorLift = 0;
    double surge = 0;
    double tamed = 0;
    double wander = 0;
    double homing = 0;
    double noiseRate = 0;
};

struct RopeParameters {
    int nodes = 0;
    double length = 0;
    double compliance = 0;
    double drag = 0;
    double friction = 0;
    double gravity = 0;
    int passes = 0;
    bool diagnostics = true;
};

struct SprayParameters {
    double muzzleSpeed = 0;
    double muzzleGain = 0;
    double rate = 0;
    int pool = 0;
    double spread = 0;
    bool sheet = true;
    double sheetWithin = 0;
    double sheetRise = 0;
};

struct Parameters {
    FixParameters fix;
    PumpParameters pump;
    NozzleParameters nozzle;
    LeapParameters leap;
    RopeParameters rope;
    SprayParameters spray;
};

Parameters bindParameters(Binder& binder);

} // namespace shakedown::hose
