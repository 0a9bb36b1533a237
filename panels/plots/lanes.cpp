#include "panels/plots/lanes.h"

namespace shakedown {

std::vector<PlotPoint> decimated(const Curve& curve, double from, double to, int pixels) {
    const Axis& axis = curve.axis;
    const Column& values = curve.channel.values;
    std::vector<PlotPoint> points;
    if (axis.size() == 0)
        return points;
    const std::size_t end = std::min(axis.rowAt(to) + 2, axis.size());
    const double pixelWidth = (to - from) / std::max(pixels, 1);
    const Extent<double> visible = values.extent(axis.rowAt(from), end);
    const double unseen = (visible.high - visible.low) / 100; // A change of about a pixel needs no second point.
    for (std::size_t row = axis.rowAt(from); row < end;) {
        const std::size_t next = std::clamp(axis.rowAt(axis.at(row) + pixelWidth), row + 1, end);
        const Extent<double> extent = values.extent(row, next);
        const bool rising = !(values[next - 1] < values[row]);
        if (extent.empty()) {
            points.push_back({axis.at(row), missing});
        } else {
            points.push_back({axis.at(row), rising ? extent.low : extent.high});
            if (extent.high - extent.low > unseen)
                points.push_back({axis.at(next - 1), rising ? extent.high : extent.low});
        }
        row = next;
    }
    return points;
}

} // namespace shakedown
