#pragma once

#include "workbench/workbench.h"

class QMenu;

namespace shakedown {

// Naming a track's start and its roles by clicking.

/// Adds an action for each role, which gives it to all that bears this name.
void addRoleActions(QMenu& menu, Workbench& workbench, const std::string& name);

/// Offers to start at `point`, and to give a role to each name within `reach` of it on the level. `point`'s height is
/// missing where there is no ground.
void showTrackMenu(QWidget& parent, Workbench& workbench, const glm::vec3& point, float reach);

} // namespace shakedown
