#pragma once

#include "core/telemetry/table.h"

namespace shakedown {

/// Rows in which a channel keeps one value while the clock runs.
struct Freeze {
    std::size_t first = 0;
    std::size_t last = 0;
    double value = 0;
    bool fromStart = false;
    bool toEnd = false;
};

/// Where a channel that was moving stops dead. These are not freezes: a constant, a switch, a value that settles, one
/// that runs down to 0 or into a round limit, one that rests often, and one that stops as a speed runs down, or while
/// a state says `crashed`, `paused` or the like.
std::vector<Freeze> freezesOf(const Table& table, const Channel& channel);

/// For a channel that should never stand still: every second or more in which it does, or all of a shorter run.
std::vector<Freeze> standstillsOf(const Axis& axis, const Column& values);

/// Rows in which a channel has no value for over ten times as long as is usual for it.
std::vector<Rows> silencesOf(const Axis& axis, const Column& values);

/// Whether it takes more values than a switch or a gear does.
bool moves(const Channel& channel);

} // namespace shakedown
