#pragma once

#include "core/base/numbers.h"
#include "core/telemetry/table.h"

namespace shakedown {

/// How strongly a channel swings at each frequency. A sine of amplitude 2 gives a peak of 2.
struct Spectrum {
    double spacing = 1;    ///< Hz between two amplitudes. The first is at 0.
    Numbers amplitudes;    ///< Empty if there are too few samples.
    double peak = missing; ///< Hz; missing if the channel is constant.
    double peakAmplitude = missing;
    std::size_t windows = 0; ///< That were averaged.
};

/// The rows are resampled evenly, with gaps bridged, and their mean taken off. A long stretch is cut into Hann windows
/// of 65,536 samples, of which up to 64, spread over it, are averaged.
Spectrum spectrumOf(const Axis& axis, const Column& values, Rows rows);

} // namespace shakedown
