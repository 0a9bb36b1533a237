#pragma once

#include "core/log/clock.h"

// What a column of times counts in.
namespace shakedown {

/// What the first cells of a column would be, taken as times.
struct TimeSample {
    bool readable = false; ///< Most of its cells are numbers, or most are dates, or most are times of day.
    Clock::Form form = Clock::Form::Number;
    DateOrder order = DateOrder::DayFirst;
    bool orderMatters = false;
    bool orderInDoubt = false;
    std::size_t count = 0;
    double first = 0;
    double step = 0;         ///< The median of those that are not 0, without its sign.
    double risingShare = 0;  ///< Of the steps, those that go its usual way.
    bool runsOneWay = false; ///< Nearly always forward, or always backward.
    bool even = false;       ///< Every step is about the same.
    bool exact = false;      ///< Every step is the same.
    bool whole = false;
};

/// `unit` is the user's choice, if any.
TimeSample sampleTimes(const Texts& cells, char decimalMark, const std::optional<std::string>& unit);

/// As `time_unit` spells it, for any of the ways that a header may.
std::optional<std::string> timeUnitNamed(std::string_view word);

/// The unit, and the end of a notice that says why it may be wrong.
std::pair<std::string, std::string> chooseTimeUnit(const Heading& heading, const TimeSample& times, bool countsFrames,
                                                   const std::optional<std::string>& chosen);
void setTimeUnit(Clock& clock, const std::string& unit, const TimeSample& times);
/// "in milliseconds", "as dates".
std::string timeUnitPhrase(const std::string& unit);

} // namespace shakedown
