#pragma once

#include "app/commands/json.h"
#include "core/mesh/triangle_mesh.h"

namespace shakedown {

// What `inspect` says of a mesh.

Json meshJson(const TriangleMesh& mesh);
std::string meshText(const TriangleMesh& mesh);

} // namespace shakedown
