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

/// Finds where a moving channel stops suddenly. These are not freezes: a constant, a switch, a value that settles, runs
/// down to 0 or into a round limit, or rests often, one that stops as a speed falls to 0 or as a body comes to rest, or
/// while a state says `crashed`, `paused` or the like.
std::vector<Freeze> freezesOf(const Table& table, const Channel& channel);

/// For a channel that should never stand still: finds each standstill of a second or more, and one that lasts to the
/// end and covers at least half of the run.
std::vector<Freeze> standstillsOf(const Axis& axis, const Column& values);

/// Rows in which a channel has no value for over ten times as long as is usual for it.
std::vector<Rows> silencesOf(const Axis& axis, const Column& values);

/// Whether the channel takes more distinct values than a switch or a gear does.
bool moves(const Channel& channel);

} // namespace shakedown
