#pragma once

#include "panels/plots/lane_plot.h"

namespace shakedown {

/// A heading with the position under `pointer`, and then each curve of that lane with its value there. Empty if the
/// pointer is over no lane.
QStringList valuesUnder(const LanePlot& plot, QPoint pointer);

/// Draws a line through `pointer`, and `valuesUnder` beside it.
void paintPointerValues(QPainter& painter, const LanePlot& plot, QPoint pointer);

} // namespace shakedown
