#pragma once

#include "panels/viewport/view.h"

class QPainter;

namespace shakedown {

/// Draws the 2D overlay on the picture: arrows, labels, read-outs, and the map of the path.
void paintOverlay(QPainter& painter, const ViewFrame& frame, QSizeF size);

} // namespace shakedown
