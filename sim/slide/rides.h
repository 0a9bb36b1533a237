#pragma once

#include "sim/slide/apron.h"

namespace shakedown::slide {

/// At the end of a frame: each ride's figures, the heap, who sleeps, and whether anything has passed through a surface.
void followRides(const Model& model, Apron& apron);

/// s from first touching the slide to first touching the tarmac: 0 if it missed the slide, and missing until it is
/// over.
double durationOf(const Ride& ride);

} // namespace shakedown::slide
