#pragma once

namespace shakedown {

class LanePlot;

/// Pixels above each lane, for its channels' names and values.
constexpr int laneCaptionHeight = 22;

/// Adds the curves, with bands under them, and thresholds, the cursor and values over them. The
/// cursor has its own buffer, so moving it redraws no curve.
void addLaneLayers(LanePlot& plot);

} // namespace shakedown
