#pragma once

#include "core/draw/mesh.h"

#include <vector>

namespace shakedown {

// Drawing helpers that several scenes share.

/// Extrudes `outline`, in x and y, from `near` to `far` in z. It must be convex, with an even number of corners.
void addPrism(Mesh& mesh, const std::vector<glm::vec2>& outline, float near, float far, Colour colour);

/// Adds a horizontal rectangle. `low` and `high` are its corners in x and z.
void addPatch(Mesh& mesh, glm::vec2 low, glm::vec2 high, float height, Colour colour);

/// From blue through yellow to red, as `share` goes from 0 to 1.
Colour alarmColour(double share);

} // namespace shakedown
