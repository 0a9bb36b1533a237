// GLB files that need no extension of their own: positions are floats about an origin near them.
#pragma once

#include "core/mesh/triangle_mesh.h"

namespace shakedown {

/// In the coordinates of the mesh's file, with a node for each part under its names.
std::string glbOf(const TriangleMesh& mesh);

/// The same, but turned and scaled about the file's zero so that Y is up and a unit is a metre.
std::string uprightGlbOf(const TriangleMesh& mesh);

/// The file of `track` with the parts of `walls` added, unseen and marked as collision only. A glTF keeps all that it
/// has, and takes in its buffers and images. Both meshes have one space.
std::string glbWithAdded(const TriangleMesh& track, const TriangleMesh& walls);

} // namespace shakedown
