#pragma once

namespace shakedown {

class LanePlot;

/// Pixels above each lane, for its channels' names and values.
constexpr int laneCaptionHeight = 22;

/// Adds what is drawn around the curves: bands and thresholds under them, and the cursor and values over them.
/// Those above have their own buffer, so moving the cursor redraws no curve.
void addLaneLayers(LanePlot& plot);

} // namespace shakedown
