#pragma once

#include <functional>

class QCPPainter;

namespace shakedown {

class LanePlot;

/// Pixels above each lane, for its channels' names and values.
constexpr int laneCaptionHeight = 22;

/// Adds the curves to the plot, with bands under them, and thresholds, the cursor and values over them. Returns a
/// function that draws only the cursor and the values, which make up the layer `overlay`.
std::function<void(QCPPainter&)> addLaneLayers(LanePlot& plot);

} // namespace shakedown
