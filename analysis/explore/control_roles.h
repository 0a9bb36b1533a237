#pragma once

#include "analysis/explore/player_path.h"
#include "analysis/explore/tactics.h"

#include <functional>

namespace shakedown::explore {

struct RoleTest {
    Drive opening;
    double start = 0;      ///< When to try a control, in seconds.
    double seconds = 0;    ///< How long to hold it.
    double knownSpeed = 0; ///< A speed that the player has been seen to reach.
};

struct Roles {
    Controls controls; ///< Without those that do just what an earlier one does.
    float size = 1;    ///< Of the player. With no collider, how far it goes in an eighth of a second.
};

/// Runs each drive for that many seconds.
using PathMaker = std::function<std::vector<PlayerPath>(const std::vector<Drive>& drives, double seconds)>;

/// Finds what each control does, by holding it alone, and then together with one that moves the player.
Roles rolesOf(const Controls& controls, const RoleTest& test, const PathMaker& pathsOf);

} // namespace shakedown::explore
