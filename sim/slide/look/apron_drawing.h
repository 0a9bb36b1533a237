#pragma once

#include "core/draw/drawing.h"
#include "sim/slide/apron.h"

namespace shakedown::slide {

/// All that moves: the lattice, the riders, and the layers that explain them.
Drawing drawApron(const Model& model, const Apron& apron);

} // namespace shakedown::slide
