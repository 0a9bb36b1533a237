#pragma once

#include "core/base/numbers.h"
#include "core/telemetry/table.h"

namespace shakedown {

/// How strongly a channel swings at each frequency. A sine of amplitude 2 gives a peak of 2.
struct Spectrum {
    double spacing = 1;    ///< Hz between neighbouring amplitudes. The first is at 0 Hz.
    Numbers amplitudes;    ///< Empty if there are too few samples.
    double peak = missing; ///< The strongest frequency, in Hz; missing if the channel is constant.
    double peakAmplitude = missing;
    std::size_t windows = 0; ///< Number of windows that were averaged.
};

/// Resamples the rows evenly, bridging gaps, and subtracts the mean. A long stretch is cut into Hann windows of 65,536
/// samples, and up to 64 of them, spread evenly, are averaged.
Spectrum spectrumOf(const Axis& axis, const Column& values, Rows rows);

} // namespace shakedown
