#include "core/telemetry/table.h"

#include "core/base/numbers.h"

#include <cmath>

namespace shakedown {

std::size_t Axis::rowAt(double position) const {
    std::size_t low = 0;
    std::size_t high = size();
    while (high - low > 1) {
        const std::size_t middle = (low + high) / 2;
        (at(middle) <= position ? low : high) = middle;
    }
    return low;
}

Axis evenAxis(std::string name, std::string unit, double rowsPerUnit, std::size_t rows) {
    ChunkedWriter<std::int64_t> ticks;
    for (std::size_t row = 0; row < rows; ++row)
        ticks.append(static_cast<std::int64_t>(row));
    return {std::move(name), std::move(unit), rowsPerUnit, ticks.snapshot()};
}

const Channel* Table::find(std::string_view name) const {
    const auto found =
        std::ranges::find_if(channels, [&](const Channel& channel) { return channel.info.name == name; });
    return found == channels.end() ? nullptr : &*found;
}

double sampleAt(const Axis& axis, const Column& values, double position, bool holds) {
    if (axis.size() == 0 || !(position >= axis.at(0) && position <= axis.last()))
        return missing;
    const std::size_t row = axis.rowAt(position);
    if (holds || position == axis.at(row))
        return values[row];
    return values[row] + (values[row + 1] - values[row]) * (position - axis.at(row)) / axis.lengthOf(row);
}

ShownUnit shownUnit(const std::string& unit) {
    return unit == "m/m" ? ShownUnit{"%", 100} : ShownUnit{unit, 1};
}

std::string quantityText(double value, const std::string& unit) {
    const ShownUnit shown = shownUnit(unit);
    return roundedText(value * shown.factor) + (shown.unit.empty() || std::isnan(value) ? "" : " " + shown.unit);
}

std::string sampleText(double value, const ChannelInfo& info) {
    if (value >= 0 && value < static_cast<double>(info.states.size()))
        return info.states[static_cast<std::size_t>(value)];
    return quantityText(value, info.unit);
}

} // namespace shakedown
