#pragma once

#include "panels/viewport/view.h"

namespace shakedown {

/// Paints a frame whose drawing is flat, over a grid that is numbered in the game's own unit. It needs no OpenGL.
QImage flatPictureOf(const ViewFrame& frame);

} // namespace shakedown
