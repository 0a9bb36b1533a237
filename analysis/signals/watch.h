#pragma once

#include "core/output/outputs.h"

#include <map>

// The findings that any table in time can have, whatever its source.
namespace shakedown {

/// Why some channels should not stand still.
struct Expectations {
    Texts declared;                                     ///< They must never.
    std::map<std::string, std::string> movingElsewhere; ///< The name of a compared run in which each moves.
};

/// Of the channels among the first `ownChannels`, and of those that are expected to move. A declared channel's
/// freeze is a failure.
std::vector<Finding> frozenFindings(const Table& table, std::size_t ownChannels, const Expectations& expected);

/// The longest run of rows with one time, if it is ten times the usual one.
std::vector<Finding> stalledClockFindings(const Axis& axis);

/// Steps that are over ten times the usual one.
std::vector<Finding> timeJumpFindings(const Axis& axis);

} // namespace shakedown
