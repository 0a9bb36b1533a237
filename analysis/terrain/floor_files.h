#pragma once

#include "analysis/terrain/floor.h"
#include "core/capture/height_field.h"
#include "core/mesh/height_map.h"

namespace shakedown::terrain {

// A floor as a game has it, in the capture's own coordinates.

/// The rectangle round the ground. Where there is none it has the height `outside`. Refuses one past the limit.
HeightField heightFieldOf(const Bake& bake, float outside);
/// With the materials `ground` and `guessed`. Unlike the rest, it has Y up and is in metres.
std::string groundGlbOf(const Bake& bake);

std::shared_ptr<const Floor> floorOf(HeightField field, const Space& space);
/// A height field's header, a PNG height map, or a mesh.
std::shared_ptr<const Floor> readFloor(const std::string& file, const Space& space,
                                       const HeightMapSettings& heightMap = {});

/// A floor against the bake that it was written from, and against that bake's capture.
struct Agreement {
    double worstFromBake = 0;     ///< m, at the nodes; infinite if it lacks one.
    double medianFromCapture = 0; ///< m, over a sample of the ground points.
};

Agreement agreementOf(const Floor& floor, const Bake& bake);

} // namespace shakedown::terrain
