#pragma once

#include "core/mesh/triangle_mesh.h"

namespace shakedown {

/// A GLB in the mesh's file's own coordinates, with a node for each part under its names. Positions are 16-bit steps of
/// one grid, so that a corner which two parts share stays shared. A part too large for a step of 2 cm gets floats.
std::string glbOf(const TriangleMesh& mesh);

} // namespace shakedown
