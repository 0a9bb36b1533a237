#pragma once

#include "analysis/launches/tally.h"

#include <set>

namespace shakedown::launches {

/// Which launches to show.
struct Filter {
    std::set<Ending> hiddenEndings;
    std::optional<Kind> kind;
    std::optional<double> speed;

    [[nodiscard]] bool passes(const Launch& launch) const {
        return kind.value_or(launch.kind) == launch.kind && speed.value_or(launch.speed) == launch.speed;
    }
};

/// A trace for each, with its number as its id, and the escapes on top.
Traces tracesOf(const Results& results, const Filter& filter = {});

/// The endings of the launches, without the drops, for each of their speeds or bearings.
std::map<double, Counts> countsBy(const Results& results, double Launch::*setting, const Filter& filter = {});

} // namespace shakedown::launches
