#pragma once

#include "core/draw/mesh.h"
#include "core/geometry/path.h"

// Meshes for the objects on the hill. A stand-alone mesh faces along +X, with its base at the origin.
namespace shakedown::hill {

constexpr glm::vec3 up(0, 1, 0);

Mesh cartMesh(Colour paint);
Mesh crateMesh();
/// An arch over the road, with a chequered line under it.
Mesh gantryMesh(const Path::Frame& frame, float halfSpan, Colour banner);

void addFence(Mesh& mesh, glm::vec3 from, glm::vec3 to);
void addBales(Mesh& mesh, glm::vec3 from, glm::vec3 to);

} // namespace shakedown::hill
