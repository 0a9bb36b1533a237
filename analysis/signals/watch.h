#pragma once

#include "core/output/outputs.h"

#include <map>

// Findings that apply to any table with a time axis, whatever its source.
namespace shakedown {

/// Why some channels should not stand still.
struct Expectations {
    Texts declared;                                     ///< Channels that must never stand still.
    std::map<std::string, std::string> movingElsewhere; ///< By channel: a compared run in which it moves.
};

/// Finds freezes in the first `ownChannels` channels, and in those that are declared to move. A declared channel's
/// freeze is a failure.
std::vector<Finding> frozenFindings(const Table& table, std::size_t ownChannels, const Expectations& expected);

/// Reports the longest stretch of rows that share one time, if it is ten times as long as usual.
std::vector<Finding> stalledClockFindings(const Axis& axis);

/// Reports time steps that are over ten times the usual step.
std::vector<Finding> timeJumpFindings(const Axis& axis);

} // namespace shakedown
