#include "panels/plots/lanes.h"

#include "core/tuning/units.h"

#include <cmath>

namespace shakedown {
namespace {

/// The curve's value at `position`, which lies between row `after` and the row before it.
double valueOver(const Curve& curve, std::size_t after, double position) {
    const Column& values = curve.channel.values;
    if (after == 0 || after == values.size())
        return missing;
    if (!curve.channel.info.states.empty())
        return values[after - 1];
    const double share = (position - curve.axis.at(after - 1)) / curve.axis.lengthOf(after - 1);
    return values[after - 1] + (values[after] - values[after - 1]) * std::clamp(share, 0.0, 1.0);
}

} // namespace

void Lane::separateUnits() {
    const auto unitOf = [](const Curve& curve) { return shownUnit(curve.channel.info.unit).unit; };
    const auto first = std::ranges::find_if(
        curves, [&](const Curve& curve) { return curve.reference == 0 && !unitOf(curve).empty(); });
    if (first == curves.end() || hasRightAxis())
        return;
    for (const Curve& own : curves) // A compared curve stays with its partner.
        if (own.reference == 0 && !unitOf(own).empty() && !isSameUnit(unitOf(own), unitOf(*first)))
            for (Curve& curve : curves)
                curve.isOnRight |= curve.channel.info.name == own.channel.info.name;
}

PixelRows::PixelRows(const Axis& axis, double from, double to, int pixels)
    : m_from(from), m_width((to - from) / std::max(pixels, 1)), m_edges(std::max(pixels, 1) + 1) {
    const Rows shown = axis.rowsBetween(from, to);
    m_edges.front() = shown.first;
    m_edges.back() = shown.end;
    std::size_t exact = shown.first;
    std::size_t stride = 0;
    for (std::size_t pixel = 1; pixel + 1 < m_edges.size(); ++pixel) {
        const double position = std::nextafter(positionOf(static_cast<int>(pixel)), -unbounded);
        const std::size_t edge =
            std::clamp(position < axis.first() ? 0 : axis.rowAt(position, exact + stride) + 1, exact, shown.end);
        stride = edge - std::exchange(exact, edge);
        // If a pixel covers more rows than a column's block or chunk, its edge is snapped to that boundary. The stored
        // least and greatest values are then enough, and no single value is read.
        const std::size_t grain = 2 * stride >= 3 * Column::chunkSize
                                      ? Column::chunkSize
                                      : (2 * stride >= 3 * Column::blockSize ? Column::blockSize : 1);
        const bool rowsFollow = edge + grain < shown.end && axis.at(edge + grain / 2) < position + m_width;
        m_edges[pixel] =
            std::clamp(rowsFollow ? (edge + grain / 2) / grain * grain : edge, m_edges[pixel - 1], shown.end);
    }
}

std::vector<Extent<double>> envelopeOf(const Curve& curve, const PixelRows& rows) {
    std::vector<Extent<double>> spans(rows.pixels());
    for (int pixel = 0; pixel < rows.pixels(); ++pixel) {
        const Rows under = rows.under(pixel);
        if (under.size() > 0) {
            spans[pixel] = curve.channel.values.extent(under.first, under.end);
        } else {
            spans[pixel].add(valueOver(curve, under.first, rows.positionOf(pixel)));
            spans[pixel].add(valueOver(curve, under.first, rows.positionOf(pixel + 1)));
        }
    }
    Extent<double> before;
    for (std::size_t pixel = 0; pixel < spans.size(); ++pixel) {
        const Extent<double> here = spans[pixel];
        if (!before.empty() && !here.empty() && (here.low > before.high || here.high < before.low)) {
            const double meeting =
                here.low > before.high ? here.low / 2 + before.high / 2 : here.high / 2 + before.low / 2;
            spans[pixel - 1].add(meeting);
            spans[pixel].add(meeting);
        }
        before = here;
    }
    return spans;
}

Numbers statesOf(const Curve& curve, const PixelRows& rows) {
    const Column& values = curve.channel.values;
    Numbers states;
    for (int pixel = 0; pixel < rows.pixels(); ++pixel) {
        const Rows under = rows.under(pixel);
        const Extent<double> extent = values.extent(under.first, under.end);
        if (under.size() == 0)
            states.push_back(valueOver(curve, under.first, 0));
        else if (extent.empty())
            states.push_back(missing);
        else
            states.push_back(extent.low < extent.high &&
                                     values[std::max<std::size_t>(under.first, 1) - 1] != extent.high
                                 ? extent.high
                                 : extent.low);
    }
    return states;
}

} // namespace shakedown
