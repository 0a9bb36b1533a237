// Writes GLB files without adding any glTF extension. Positions are floats, relative to a nearby origin.
#pragma once

#include "core/mesh/triangle_mesh.h"

namespace shakedown {

/// The mesh as a GLB in its file's coordinates, with a named node for each part.
std::string glbOf(const TriangleMesh& mesh);

/// Like `glbOf`, but rotated and scaled about the file's zero so that Y is up and a unit is a metre.
std::string uprightGlbOf(const TriangleMesh& mesh);

/// `track` as a GLB, with `walls` added as invisible, collision-only parts. A glTF track keeps all its content, and its
/// buffers and images are embedded. Both meshes must have the same `Space`.
std::string glbWithAdded(const TriangleMesh& track, const TriangleMesh& walls);

} // namespace shakedown
