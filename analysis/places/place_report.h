#pragma once

#include "core/output/outputs.h"
#include "core/tuning/binder.h"

namespace shakedown::gap {

struct Rules {
    double limit = 0; ///< Largest wheel gap that still counts as on the road, in metres.
    double radius = 0;
    int leastPoints = 0;
};

Rules bindRules(Binder& binder);

struct PlaceRow {
    std::string name;
    double wheelGap = missing;
    std::optional<Finding> fault; ///< Set if the car is not on this place's road.
    std::vector<Value> more;
};

struct PlaceReport {
    Records table;
    std::vector<Metric> metrics;
    std::vector<Finding> findings;
};

/// Builds the table `place`, with `more` as its last fields, and its metrics and findings.
PlaceReport reportOn(const std::vector<PlaceRow>& rows, const std::vector<Records::Field>& more);

} // namespace shakedown::gap
