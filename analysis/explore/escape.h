#pragma once

#include "analysis/explore/player_path.h"
#include "core/scene/scene.h"

namespace shakedown::explore {

/// Judges a drive that tries to get away: `stuck` if the player stays near, and `fell_out` if it only falls. None if
/// it gets away, or if the game has ended or paused.
std::optional<Finding> failedEscapeIn(const Run& run, const Escape& escape);

} // namespace shakedown::explore
