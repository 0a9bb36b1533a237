#pragma once

#include "sim/slide/apron.h"

namespace shakedown::slide {

/// Call at the end of a frame. Updates each ride's results, the heap and sleep, and counts passes through surfaces.
void followRides(const Model& model, Apron& apron);

/// Seconds from first touching the slide to first touching the tarmac. Returns 0 if the rider missed the slide, and
/// `missing` until the ride is over.
double durationOf(const Ride& ride);

} // namespace shakedown::slide
