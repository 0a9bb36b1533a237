#pragma once

#include "core/tuning/binder.h"

namespace shakedown::containment {

// `bindRules` gives each field's unit and meaning.

struct ReachRules {
    double carWidth = 0;
    double slope = 0;
    double step = 0;
    double drop = 0;
    double clearFrom = 0;
    double clearTo = 0;
    double narrowWidth = 0;
    double leastTrap = 0;
    double cell = 0;

    bool operator==(const ReachRules&) const = default;
};

struct SealRules {
    bool apply = false;
    double tolerance = 0;
    double spacing = 0;
    double depth = 0;
    double height = 0;
    double fenceRise = 0;
    double barrierRise = 0;

    bool operator==(const SealRules&) const = default;
};

struct NetRules {
    double outFor = 0;
    double underBy = 0;
    double underFor = 0;
    double perchedBy = 0;
    double perchedFor = 0;

    bool operator==(const NetRules&) const = default;
};

struct Rules {
    ReachRules reach;
    SealRules seal;
    NetRules net;

    bool operator==(const Rules&) const = default;
};

/// Key of the tunable that makes an audit seal its mesh first.
constexpr auto sealKey = "seal.apply";

Rules bindRules(Binder& binder);

} // namespace shakedown::containment
