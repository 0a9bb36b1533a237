#include "analysis/signals/statistics.h"

#include <cmath>

namespace shakedown {
namespace {

template <class Visit>
void forKnown(const Column& values, Rows rows, Visit visit) {
    values.forPieces(rows.first, rows.end, [&](std::span<const double> piece) {
        for (const double value : piece)
            if (!std::isnan(value))
                visit(value);
    });
}

} // namespace

Statistics statisticsOf(const Column& values, Rows rows) {
    const Extent<double> extent = values.extent(rows.first, rows.end);
    if (extent.empty())
        return {};
    // Sum about the range's middle, so a large offset loses no digits; in long double, so no square overflows.
    const long double middle = extent.low / 2 + extent.high / 2;
    std::size_t count = 0;
    long double sum = 0;
    long double squares = 0;
    forKnown(values, rows, [&](double value) {
        ++count;
        sum += value - middle;
        squares += (value - middle) * (value - middle);
    });
    const long double offset = sum / count;
    const long double mean = middle + offset;
    const long double variance = std::max(squares / count - offset * offset, 0.0L);
    return {count,
            extent.low,
            extent.high,
            static_cast<double>(mean),
            static_cast<double>(std::sqrt(variance)),
            static_cast<double>(std::sqrt(variance + mean * mean))};
}

Histogram histogramOf(const Channel& channel, Rows rows, int bins, const Histogram* like) {
    const Extent<double> extent = channel.values.extent(rows.first, rows.end);
    if (extent.empty() || !std::isfinite(extent.high - extent.low))
        return {};
    bool whole = extent.high - extent.low <= (channel.info.states.empty() ? bins : 4 * bins);
    if (whole)
        forKnown(channel.values, rows, [&](double value) { whole &= value == std::floor(value); });
    Histogram histogram{extent.low - 0.5};
    if (!whole && extent.high > extent.low) {
        histogram.width =
            niceCeiling(std::max({(extent.high - extent.low) / bins, std::abs(extent.high) * 1e-12, 1e-300}));
        histogram.from = std::floor(extent.low / histogram.width) * histogram.width;
    }
    if (like && (extent.high - extent.low) / like->width < 10 * bins)
        histogram = {like->from + std::floor((extent.low - like->from) / like->width) * like->width, like->width};
    // A value on an edge belongs in the bin above, even if the division rounds slightly low.
    const auto binOf = [&](double value) {
        return static_cast<std::size_t>(std::max((value - histogram.from) / histogram.width + 1e-9, 0.0));
    };
    histogram.counts.resize(binOf(extent.high) + 1);
    forKnown(channel.values, rows, [&](double value) { ++histogram.counts[binOf(value)]; });
    return histogram;
}

} // namespace shakedown
