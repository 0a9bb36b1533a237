#pragma once

#include "core/draw/mesh.h"

#include <Qt3DRender/QMaterial>

namespace shakedown {

/// A new material like `plain` that shows `texture`. Null if its picture cannot be read.
Qt3DRender::QMaterial* texturedMaterial(const Qt3DRender::QMaterial& plain, const Texture& texture);

} // namespace shakedown
