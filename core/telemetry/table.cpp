#include "core/telemetry/table.h"

#include "core/base/numbers.h"

#include <cmath>

namespace shakedown {

std::size_t Axis::rowAt(double position, std::optional<std::size_t> guess) const {
    if (size() == 0 || !(position >= at(0)))
        return 0;
    if (position >= last())
        return size() - 1;
    // Most axes are nearly evenly spaced, so search outwards from where even spacing would put the row.
    const double share = (position - at(0)) / (last() - at(0));
    std::size_t low =
        std::min(guess.value_or(static_cast<std::size_t>(share * static_cast<double>(size() - 1))), size() - 2);
    std::size_t high = low + 1;
    for (std::size_t reach = 1; at(low) > position; reach *= 2)
        high = std::exchange(low, low - std::min(low, reach));
    for (std::size_t reach = 1; at(high) <= position; reach *= 2)
        low = std::exchange(high, std::min(high + reach, size() - 1));
    while (high - low > 1) {
        const std::size_t middle = (low + high) / 2;
        (at(middle) <= position ? low : high) = middle;
    }
    return low;
}

Rows Axis::rowsBetween(double from, double to) const {
    if (size() == 0 || !(from <= to) || to < first())
        return {};
    return {from <= first() ? 0 : rowAt(std::nextafter(from, -unbounded)) + 1, rowAt(to) + 1};
}

double Axis::usualStep() const {
    constexpr std::size_t sampled = 2000;
    Numbers steps;
    for (std::size_t row = 0; row + 1 < size(); row += 1 + size() / sampled) {
        const std::size_t lastAlike = lengthOf(row) > 0 ? row : rowAt(at(row), row);
        if (lengthOf(lastAlike) > 0)
            steps.push_back(lengthOf(lastAlike));
    }
    if (steps.empty())
        return 0;
    const auto middle = steps.begin() + (std::ssize(steps) - 1) / 2;
    std::ranges::nth_element(steps, middle);
    return *middle;
}

int decimalsFor(const Axis& axis) {
    const double step = axis.usualStep();
    return step > 0 ? std::clamp(static_cast<int>(std::ceil(-std::log10(step) - 1e-6)), 3, 12) : 3;
}

Axis evenAxis(std::string name, std::string unit, double rowsPerUnit, std::size_t rows) {
    TickWriter ticks;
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
    if (info.namesState(value))
        return info.states[static_cast<std::size_t>(value)];
    return quantityText(value, info.unit);
}

} // namespace shakedown
