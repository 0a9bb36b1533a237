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

/// A trace for each launch that passes `filter`, with its number as its id. Escapes are drawn on top.
Traces tracesOf(const Results& results, const Filter& filter = {});

/// Counts the launches' endings for each value of `setting`, which is speed or bearing. Drops are left out.
std::map<double, Counts> countsBy(const Results& results, double Launch::*setting, const Filter& filter = {});

} // namespace shakedown::launches
