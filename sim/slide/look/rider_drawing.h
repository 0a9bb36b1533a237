#pragma once

#include "core/draw/drawing.h"
#include "sim/slide/rider.h"

namespace shakedown::slide {

/// `index` is the rider's position in the cast. If `hasGhost` is true, a pinned run shows a ghost of this rider.
void drawRider(const Rider& rider, std::size_t index, bool hasGhost, Drawing& drawing);

} // namespace shakedown::slide
