#pragma once

#include "panels/viewport/view.h"

class QPainter;

namespace shakedown {

/// Draws a finding's edge, its place and the route to it, over the picture, so that no ground or wall can hide them.
void paintSpot(QPainter& painter, const Spot& spot, const Camera& camera, QSizeF size);

} // namespace shakedown
