#pragma once

#include "core/draw/drawing.h"
#include "core/run/map.h"

namespace shakedown {

/// A map in 3D: its first layer over the ground, its lines, and a pin for each mark.
Drawing drapeOf(const Map& map);

/// A shape of lines for each group.
std::vector<Shape> shapesOfTraces(const Traces& traces);

/// The triangles of a material or a node, in a colour that stands out.
std::shared_ptr<const Mesh> meshOfName(const TriangleMesh& source, const std::string& name);

} // namespace shakedown
