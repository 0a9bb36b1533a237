#pragma once

#include "core/geometry/surface.h"
#include "core/mesh/triangle_mesh.h"
#include "sim/car/parameters.h"

namespace shakedown::car {

/// Triangles as Bullet holds them. They are slow to build, and any number of cars may share them.
class Terrain;

/// Of the parts for which `isSolid` holds, or of all if it is empty.
std::shared_ptr<const Terrain> terrainOf(const TriangleMesh& mesh, const std::vector<bool>& isSolid = {});

/// Of triangles that are asked for as a car comes near, so it costs nothing to make. A car on it needs both shortcuts.
std::shared_ptr<const Terrain> terrainOf(TriangleSource source);

/// A box on four ray wheels, in Bullet.
std::shared_ptr<const driving::CarModel> modelOf(const Parameters& parameters, std::shared_ptr<const Terrain> terrain,
                                                 int rate);

} // namespace shakedown::car
