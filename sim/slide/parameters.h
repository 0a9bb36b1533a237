#pragma once

#include "core/tuning/binder.h"

// `bindParameters` gives each field's unit and meaning.
namespace shakedown::slide {

struct PumpParameters {
    bool on = true;
    bool filtered = true;
    double cutOff = 0;
    double strength = 0;
    double fullSwing = 0;
};

struct LatticeParameters {
    bool stepped = true;
    bool liveNormal = false;
    double nodeMass = 0;
    double pressure = 0;
    double railArea = 0;
    double drag = 0;
    double bedStiffness = 0;
    double railStiffness = 0;
    double shortBy = 0;
    double acrossStiffness = 0;
    double diagonalStiffness = 0;
    double bedTether = 0;
    double railTether = 0;
    double planeTether = 0;
    double firstSwing = 0;
};

struct ShoveParameters {
    double leastSpeed = 0;
    double mostSpeed = 0;
    double height = 0;
    double first = 0;
    double interval = 0;
    bool timed = true;
    double phase = 0;
    double phaseStep = 0;
};

struct RiderParameters {
    /// Values from `FirstOfOneKind` on each mean a single rider, in the order of `KindNumber`.
    enum class Cast { Nine, Delegation, None, Balls, FirstOfOneKind };

    Cast cast = Cast::Nine;
    double collapse = 0;
    double poseCompliance = 0;
    double hardGrip = 0;
    double hatGrip = 0;
    double heapGap = 0;
};

struct WorldParameters {
    double gravity = 0;
    double slideBounce = 0;
    double slideFriction = 0;
    double tarmacBounce = 0;
    double tarmacFriction = 0;
    double leastBounce = 0;
    double doorDrop = 0;
    double runOutRadius = 0;
    double runOutRise = 0;
    double limousine = 0;
};

struct SolverParameters {
    int substeps = 0;
    bool sleeping = true;
    bool boundingBox = true;
};

struct Parameters {
    PumpParameters pump;
    ShoveParameters shove;
    RiderParameters riders;
    LatticeParameters lattice;
    WorldParameters world;
    SolverParameters solver;
};

Parameters bindParameters(Binder& binder);

} // namespace shakedown::slide
