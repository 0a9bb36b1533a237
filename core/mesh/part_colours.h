#pragma once

#include "core/mesh/raw_mesh.h"

namespace shakedown {

/// Its material's own colour. Textures are never read, so one with none, or with a plain grey that would only have
/// tinted a texture, gets a colour that its names suggest.
Colour colourOf(const MeshPart& part);

} // namespace shakedown
