#pragma once

#include "core/mesh/raw_mesh.h"

namespace shakedown {

/// The colour of the part's material. Maps show no textures, so a part with no colour, or with a plain grey that
/// would only tint a texture, gets a colour guessed from its names.
Colour colourOf(const MeshPart& part);

} // namespace shakedown
