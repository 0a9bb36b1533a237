#pragma once

#include "core/tuning/binder.h"

namespace shakedown::terrain {

// `bindBakeRules` gives each field's unit and meaning.
struct BakeRules {
    double cell = 0;
    double widest = 0;
    double slope = 0;
    double join = 0;
    double strayDepth = 0;
    double band = 0;
    double smoothing = 0;
    double fill = 0;

    bool operator==(const BakeRules&) const = default;
};

BakeRules bindBakeRules(Binder& binder);

} // namespace shakedown::terrain
