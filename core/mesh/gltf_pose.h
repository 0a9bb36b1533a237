// Where a glTF file's vertices are when nothing is animated.
#pragma once

#include "core/mesh/gltf_file.h"

namespace shakedown {

/// `rotation` is a quaternion, in the order x, y, z, w.
glm::dmat4 poseOf(const double* translation, const double* rotation, const double* scale);
glm::dmat4 localPoseOf(const GltfFile::Json& node);

/// Moves a primitive's `positions` by its morph targets, with these `weights`.
void applyMorphTargets(GltfFile& file, const GltfFile::Json& primitive, const Numbers& weights, Numbers& positions);
/// Moves a primitive's `positions` by the joints of `skin`, into the scene's coordinates. Returns false if the
/// primitive names no joints.
bool applySkin(GltfFile& file, const GltfFile::Json& primitive, const GltfFile::Json& skin, Numbers& positions);

} // namespace shakedown
