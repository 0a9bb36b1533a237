#pragma once

#include "core/base/value.h"
#include "core/telemetry/chunked.h"

#include <string_view>

namespace shakedown {

/// A range of rows, from `first` up to but not including `end`.
struct Rows {
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - first; }
};

/// Where a table's rows lie, in time or along a distance. Ticks are integers, so that no precision is lost, and
/// never decrease.
struct Axis {
    std::string name; ///< The axis's name in formulas.
    std::string unit;
    double ticksPerUnit = 1;
    Ticks ticks;
    std::string alias;  ///< The name of a log's time column, which formulas can also use.
    std::string origin; ///< The date or time of day at 0, if there is one.

    [[nodiscard]] std::size_t size() const { return ticks.size(); }
    [[nodiscard]] double at(std::size_t row) const { return static_cast<double>(ticks[row]) / ticksPerUnit; }
    [[nodiscard]] double first() const { return size() == 0 ? 0 : at(0); }
    [[nodiscard]] double last() const { return size() == 0 ? 0 : at(size() - 1); }
    /// The distance between two rows. It is computed from ticks, so it is exact however far the rows are from 0.
    [[nodiscard]] double between(std::size_t from, std::size_t to) const {
        return static_cast<double>(ticks[to] - ticks[from]) / ticksPerUnit;
    }
    /// The distance from `row` to the next row; 0 for the last row.
    [[nodiscard]] double lengthOf(std::size_t row) const { return row + 1 < size() ? between(row, row + 1) : 0; }
    /// The last row at or before `position`, or else the first. A good `guess` saves most of the search.
    [[nodiscard]] std::size_t rowAt(double position, std::optional<std::size_t> guess = std::nullopt) const;
    /// The rows from `from` to `to`, both included.
    [[nodiscard]] Rows rowsBetween(double from, double to) const;
    /// The median of the steps that are not 0, from a sample of them; 0 if there are none.
    [[nodiscard]] double usualStep() const;
};

/// The number of decimals needed to tell one row's position from the next; at least three.
int decimalsFor(const Axis& axis);

Axis evenAxis(std::string name, std::string unit, double rowsPerUnit, std::size_t rows);

struct ChannelInfo {
    std::string name;
    std::string unit;
    std::string meaning;
    int colour = 0; ///< A slot in the theme's palette, the same in every view.
    Texts states;   ///< Names of states. If there are any, values index into them and are not interpolated.
    /// The channel observes a simulation but is not part of it: it is left out of the hash, and may have gaps.
    bool isMeasurement = false;
    bool mayRest = false; ///< The source expects this channel to stay constant at times, so that is not a finding.

    bool isScatter = false; ///< The rows are drawn as dots, not as a line.

    [[nodiscard]] bool namesState(double value) const {
        return value >= 0 && value < static_cast<double>(states.size());
    }
    /// Whether the states are `false` and `true`, so that the values also make sense as numbers.
    [[nodiscard]] bool isSwitch() const { return states.size() == 2 && states[0] == "false" && states[1] == "true"; }
};

struct Channel {
    ChannelInfo info;
    Column values;
};

struct Table {
    Axis axis;
    std::vector<Channel> channels;

    [[nodiscard]] const Channel* find(std::string_view name) const;
};

/// The value at `position`: interpolated, or the previous row's if `holds`. Missing outside the axis and next to a gap.
double sampleAt(const Axis& axis, const Column& values, double position, bool holds = false);

/// Consecutive rows. Each row reaches to the next, so `to` is the position of the row at `end`, if there is one.
struct Span {
    std::size_t first = 0;
    std::size_t end = 0;
    double from = 0;
    double to = 0;

    [[nodiscard]] double length() const { return to - from; }
};

template <class Holds>
std::vector<Span> spansWhere(const Axis& axis, Holds holdsAt) {
    std::vector<Span> spans;
    for (std::size_t row = 0; row < axis.size(); ++row) {
        if (!holdsAt(row))
            continue;
        const std::size_t first = row;
        while (row < axis.size() && holdsAt(row))
            ++row;
        spans.push_back({first, row, axis.at(first), axis.at(std::min(row, axis.size() - 1))});
    }
    return spans;
}

/// How a unit is shown to people. Grades are stored as m/m, and read best as percentages.
struct ShownUnit {
    std::string unit;
    double factor = 1;
};
ShownUnit shownUnit(const std::string& unit);
/// Formats a value with its unit: `12.5 m/s`, `6.66 %`.
std::string quantityText(double value, const std::string& unit);
/// Formats a channel's value: the name of its state, or else like `quantityText`.
std::string sampleText(double value, const ChannelInfo& info);

} // namespace shakedown
