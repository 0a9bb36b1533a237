#pragma once

#include "core/draw/mesh.h"

#include <vector>

namespace shakedown {

// What more than one scene is drawn with.

/// A side view, in x and y, drawn out from `near` to `far` in z. It must be convex, with an even number of corners.
void addPrism(Mesh& mesh, const std::vector<glm::vec2>& outline, float near, float far, Colour colour);

/// A level rectangle, in x and z.
void addPatch(Mesh& mesh, glm::vec2 low, glm::vec2 high, float height, Colour colour);

/// From blue through yellow to red, as `share` goes from 0 to 1.
Colour alarmColour(double share);

} // namespace shakedown
