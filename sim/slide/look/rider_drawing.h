#pragma once

#include "core/draw/drawing.h"
#include "sim/slide/rider.h"

namespace shakedown::slide {

/// `index` is its place in the cast. A pinned run shows the ghost of one that `hasGhost`.
void drawRider(const Rider& rider, std::size_t index, bool hasGhost, Drawing& drawing);

} // namespace shakedown::slide
