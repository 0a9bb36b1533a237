#pragma once

#include "panels/viewport/view.h"

class QPainter;

namespace shakedown {

/// Draws the 2D overlay on the picture: arrows, labels, read-outs, and the map of the path.
/// The numbers are those of `run` at `time`, which may be later than the picture.
void paintOverlay(QPainter& painter, const ViewFrame& frame, QSizeF size, const Run& run, double time);

} // namespace shakedown
