#pragma once

#include "core/draw/drawing.h"
#include "sim/slide/apron.h"

namespace shakedown::slide {

/// Draws the parts that move: the lattice, the riders, and their debug layers.
Drawing drawApron(const Model& model, const Apron& apron);

} // namespace shakedown::slide
