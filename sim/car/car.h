#pragma once

#include "core/geometry/surface.h"
#include "core/mesh/triangle_mesh.h"
#include "sim/car/parameters.h"

namespace shakedown::car {

/// Collision triangles in Bullet's format. A terrain is slow to build, so any number of cars may share one.
class Terrain;

/// Builds a terrain from the mesh parts for which `isSolid` is true, or from all parts if `isSolid` is empty.
std::shared_ptr<const Terrain> terrainOf(const TriangleMesh& mesh, const std::vector<bool>& isSolid = {});

/// Makes a terrain that asks `source` for triangles as a car comes near, so nothing is built in advance. A car on this
/// terrain needs both `Shortcuts` switched on.
std::shared_ptr<const Terrain> terrainOf(TriangleSource source);

/// Makes the Bullet car model: a box on four ray-cast wheels. `rate` is in steps per second.
std::shared_ptr<const driving::CarModel> modelOf(const Parameters& parameters, std::shared_ptr<const Terrain> terrain,
                                                 int rate);

} // namespace shakedown::car
