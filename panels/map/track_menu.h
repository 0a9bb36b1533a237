#pragma once

#include "workbench/workbench.h"

class QMenu;

namespace shakedown {

// Menus that set a track's start, and the roles of its parts.

/// Adds an action for each role, which gives that role to every part of the mesh with this name.
void addRoleActions(QMenu& menu, Workbench& workbench, const std::string& name);

/// Shows a menu that sets the start at `point`, or gives a role to any name within `reach` of it horizontally.
/// `point`'s height is NaN where there is no ground.
void showTrackMenu(QWidget& parent, Workbench& workbench, const glm::vec3& point, float reach);

} // namespace shakedown
