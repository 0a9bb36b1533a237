#pragma once

#include "analysis/terrain/floor.h"
#include "core/capture/height_field.h"
#include "core/mesh/height_map.h"

namespace shakedown::terrain {

// Reads and writes floors in a game's formats, in the capture's own coordinates.

/// A height field over the ground's bounding rectangle, with height `outside` where there is no ground. Throws
/// `InputError` if it is past the size limit.
HeightField heightFieldOf(const Bake& bake, float outside);
/// The floor as a GLB, with the materials `ground` and `guessed`. Unlike the other formats, it is Y up and in metres.
std::string groundGlbOf(const Bake& bake);

std::shared_ptr<const Floor> floorOf(HeightField field, const Space& space);
/// Reads a floor from a height field's JSON header, a PNG height map, or a mesh.
std::shared_ptr<const Floor> readFloor(const std::string& file, const Space& space,
                                       const HeightMapSettings& heightMap = {});

/// How closely a floor matches the bake that it was written from, and that bake's capture.
struct Agreement {
    double worstFromBake = 0;     ///< Largest error at the nodes, in metres; infinite if the floor lacks a node.
    double medianFromCapture = 0; ///< Median error over a sample of the ground points, in metres.
};

Agreement agreementOf(const Floor& floor, const Bake& bake);

} // namespace shakedown::terrain
