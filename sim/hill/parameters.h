#pragma once

#include "core/tuning/binder.h"

// The hill's constants. parameters.cpp gives each its key, default, range, unit and meaning.
namespace shakedown::hill {

struct RoadParameters {
    double gradeCeiling;
    double crestHeight;
    double crestWidth;
    double crestOffset;
    bool taperCrests;
    double length;
    Numbers baseDistances;
    Numbers baseGrades;
    double hairpinRadius;
    double width;
    double verge;
    double smoothing;
    bool reverse;
    double leastCrease;
};

struct CartParameters {
    double gravity;
    double gravityGain;
    double rolling;
    double grassRolling;
    double drag;
    double scrub;
    double brake;
    double airBrake;
    double grip;
    double grassGrip;
    double turningRadius;
    double turnRate;
    double steerResponse;
};

struct CrashParameters {
    double landingSpeed;
    double delay;
    double respawnSpeed;
    int cratesLost;
};

struct CrateParameters {
    Numbers thrust;
    double rate;
    double dropAhead;
    double reach;
};

struct GaugeParameters {
    double emptySpeed;
    double fullSpeed;
    double response;
    double floorPerCrate;
};

struct DriverParameters {
    enum class Line { Crates, Centre };

    Line line;
    double topSpeed;
    double cornering;
    double braking;
};

struct RivalParameters {
    double drag;
    double cornering;
    double catchUp;
    double mercy;
    double bandGap;
    double mercyFadeSpeed;
};

struct StartParameters {
    double distance;
    double speed;
};

struct Parameters {
    RoadParameters road;
    CartParameters cart;
    CrashParameters crash;
    CrateParameters crates;
    GaugeParameters gauge;
    DriverParameters driver;
    RivalParameters rival;
    StartParameters start;
};

Parameters bindParameters(Binder& binder);

} // namespace shakedown::hill
