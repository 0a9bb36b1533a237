#pragma once

#include "app/commands/json.h"
#include "core/capture/capture.h"
#include "core/mesh/triangle_mesh.h"

namespace shakedown {

// The output of `inspect` for a mesh or a capture.

Json meshJson(const TriangleMesh& mesh);
std::string meshText(const TriangleMesh& mesh);

Json captureJson(const Capture& capture);
std::string captureText(const Capture& capture);

} // namespace shakedown
