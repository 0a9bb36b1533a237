#pragma once

#include "core/log/clock.h"

// Guesses the unit of a time column.
namespace shakedown {

/// Statistics of a column's first cells, when they are read as times.
struct TimeSample {
    bool readable = false; ///< Most of its cells are numbers, or most are dates, or most are times of day.
    Clock::Form form = Clock::Form::Number;
    DateOrder order = DateOrder::DayFirst;
    bool orderMatters = false;
    bool orderInDoubt = false;
    std::size_t count = 0;
    double first = 0;
    double step = 0;         ///< Median absolute step, ignoring steps of 0.
    double risingShare = 0;  ///< Share of the steps that go in the column's usual direction.
    bool runsOneWay = false; ///< Nearly always forward, or always backward.
    bool even = false;       ///< Every step is about the same.
    bool exact = false;      ///< Every step is the same.
    bool whole = false;
};

/// Reads `cells` as times. `unit` is the user's `time_unit`, if any.
TimeSample sampleTimes(const Texts& cells, char decimalMark, const std::optional<std::string>& unit);

/// The `time_unit` value for a unit as a header may spell it: `msec` gives `ms`. None if `word` is not a time unit.
std::optional<std::string> timeUnitNamed(std::string_view word);

struct TimeUnitChoice {
    std::string unit;
    std::string reason; ///< The end of a notice, saying why this unit was guessed. Empty if it is certain.
    std::string advice; ///< How to choose another unit, if the guess may well be wrong.
};

TimeUnitChoice chooseTimeUnit(const Heading& heading, const TimeSample& times, bool countsFrames,
                              const std::optional<std::string>& chosen);

void setTimeUnit(Clock& clock, const std::string& unit, const TimeSample& times);
/// Describes `unit` for a message: "in milliseconds", "as dates".
std::string timeUnitPhrase(const std::string& unit);

} // namespace shakedown
