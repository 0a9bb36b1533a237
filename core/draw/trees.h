#pragma once

#include "core/draw/mesh.h"

namespace shakedown {

/// The same `number` always gives the same tree.
void addTree(Mesh& mesh, glm::vec3 foot, int number);

} // namespace shakedown
