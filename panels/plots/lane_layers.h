#pragma once

#include <functional>

class QCPPainter;

namespace shakedown {

class LanePlot;

/// Pixels above each lane, for its channels' names and values.
constexpr int laneCaptionHeight = 22;

/// Adds the curves, with bands under them, and thresholds, the cursor and values over them. Returns what draws the last
/// two alone, which are the layer `overlay`.
std::function<void(QCPPainter&)> addLaneLayers(LanePlot& plot);

} // namespace shakedown
