#pragma once

#include "core/output/outputs.h"
#include "core/tuning/binder.h"

namespace shakedown::gap {

struct Rules {
    double limit = 0; ///< m
    double radius = 0;
    int leastPoints = 0;
};

Rules bindRules(Binder& binder);

struct PlaceRow {
    std::string name;
    double wheelGap = missing;
    std::optional<Finding> fault; ///< If it is not on its road.
    std::vector<Value> more;
};

struct PlaceReport {
    Records table;
    std::vector<Metric> metrics;
    std::vector<Finding> findings;
};

/// The table `place`, with `more` as its last fields. `chooser` is the tunable that shows a place, if there is one.
PlaceReport reportOn(const std::vector<PlaceRow>& rows, const std::vector<Records::Field>& more,
                     const std::string& chooser);

} // namespace shakedown::gap
