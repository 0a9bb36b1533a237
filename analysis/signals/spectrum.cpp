#include "analysis/signals/spectrum.h"

#include <kissfft/kissfft.hh>

#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace shakedown {
namespace {

constexpr std::size_t leastSamples = 8;
constexpr std::size_t windowSamples = 65'536;
constexpr std::size_t mostWindows = 64;

/// `count` samples, `step` apart from `from`, interpolated linearly between the known rows. Empty if no row is known.
Numbers evenSamples(const Axis& axis, const Column& values, double from, double step, std::size_t count) {
    const std::size_t end = std::min(axis.rowAt(from + step * static_cast<double>(count)) + 2, axis.size());
    Numbers samples;
    std::optional<std::size_t> before;
    for (std::size_t row = axis.rowAt(from); row < end; ++row) {
        if (std::isnan(values[row]))
            continue;
        for (double time = 0;
             samples.size() < count && (time = from + step * static_cast<double>(samples.size())) < axis.at(row);)
            samples.push_back(
                before ? std::lerp(values[*before], values[row], (time - axis.at(*before)) / axis.between(*before, row))
                       : values[row]);
        before = row;
    }
    samples.resize(before ? count : 0, before ? values[*before] : 0);
    return samples;
}

/// Adds the square of each amplitude to `powers`.
void addWindow(Numbers samples, const kissfft<double>& transform, Numbers& powers) {
    const auto count = static_cast<double>(samples.size());
    const double mean = std::ranges::min(samples) == std::ranges::max(samples)
                            ? samples.front()
                            : std::accumulate(samples.begin(), samples.end(), 0.0) / count;
    for (std::size_t i = 0; i < samples.size(); ++i) // The window's mean is a half, and half the swing lies below 0 Hz.
        samples[i] = (samples[i] - mean) *
                     (1 - std::cos(2 * std::numbers::pi * (static_cast<double>(i) + 0.5) / count)) * 2 / count;
    samples.resize(2 * powers.size());
    std::vector<std::complex<double>> bins(powers.size());
    transform.transform_real(samples.data(), bins.data());
    bins.front().imag(0); // KISS FFT keeps the highest frequency there.
    for (std::size_t i = 0; i < powers.size(); ++i)
        powers[i] += std::norm(bins[i]);
}

/// Sets the peak, interpolated between bins by a parabola through the highest bin and its two neighbours.
void findPeak(Spectrum& spectrum) {
    const Numbers& amplitudes = spectrum.amplitudes;
    const auto top = std::max_element(amplitudes.begin() + 1, amplitudes.end() - 1);
    if (!(*top > 0))
        return;
    const double bend = top[-1] - 2 * top[0] + top[1];
    const double shift = bend < 0 ? std::clamp((top[-1] - top[1]) / (2 * bend), -0.5, 0.5) : 0;
    spectrum.peak = (static_cast<double>(top - amplitudes.begin()) + shift) * spectrum.spacing;
    spectrum.peakAmplitude = *top - (top[-1] - top[1]) * shift / 4;
}

} // namespace

Spectrum spectrumOf(const Axis& axis, const Column& values, Rows rows) {
    if (rows.size() < leastSamples || axis.between(rows.first, rows.end - 1) <= 0)
        return {};
    const double length = axis.between(rows.first, rows.end - 1);
    const double meanStep = length / static_cast<double>(rows.size() - 1);
    const double step =
        std::clamp(axis.usualStep(), meanStep / 8, meanStep); // A pause must not lower the highest frequency.
    const auto total = static_cast<std::size_t>(length / step + 1.5);
    const std::size_t count = std::min(total, windowSamples);
    const std::size_t windows = std::min((2 * total - 1) / count, mostWindows);
    // Zero padding resolves the peaks more finely, and keeps the transform's length a power of two.
    Numbers powers(2 * std::bit_ceil(count));
    const kissfft<double> transform(powers.size(), false);
    Spectrum spectrum{1 / (2 * step * static_cast<double>(powers.size()))};
    for (std::size_t window = 0; window < windows; ++window) {
        const std::size_t skipped = windows == 1 ? 0 : (total - count) * window / (windows - 1);
        if (Numbers samples =
                evenSamples(axis, values, axis.at(rows.first) + step * static_cast<double>(skipped), step, count);
            !samples.empty()) {
            addWindow(std::move(samples), transform, powers);
            ++spectrum.windows;
        }
    }
    if (spectrum.windows == 0)
        return {};
    for (const double power : powers)
        spectrum.amplitudes.push_back(std::sqrt(power / static_cast<double>(spectrum.windows)));
    findPeak(spectrum);
    return spectrum;
}

} // namespace shakedown
