#include "core/log/time_units.h"

#include "core/base/text.h"
#include "core/log/cells.h"

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

struct TimeUnit {
    std::string name;
    Clock::Form form;
    int exponent; ///< One unit is `factor` × 10^`exponent` s.
    int factor;
    std::string phrase;
    Texts spellings;
};

const std::vector<TimeUnit>& timeUnits() {
    using enum Clock::Form;
    static const std::vector<TimeUnit> units{
        {"s", Number, 0, 1, "in seconds", {"s", "sec", "secs", "second", "seconds", "sek", "sekunden"}},
        {"ms",
         Number,
         -3,
         1,
         "in milliseconds",
         {"ms", "msec", "msecs", "millis", "millisec", "millisecond", "milliseconds"}},
        {"us",
         Number,
         -6,
         1,
         "in microseconds",
         {"us", "µs", "μs", "usec", "usecs", "micros", "microsecond", "microseconds"}},
        {"ns",
         Number,
         -9,
         1,
         "in nanoseconds",
         {"ns", "nsec", "nsecs", "nanos", "nanosec", "nanosecond", "nanoseconds"}},
        {"min", Number, 0, 60, "in minutes", {"min", "mins", "minute", "minutes"}},
        {"h", Number, 0, 3600, "in hours", {"h", "hr", "hour", "hours"}},
        {"day", Number, 0, 86'400, "in days", {}},
        {"100ns", Number, -7, 1, "in ticks of 100 ns", {}},
        {"frame", Frames, 0, 1, "in frames", {}},
        {"clock", TimeOfDay, 0, 1, "as times of day", {}},
        {"date", Date, 0, 1, "as dates", {}},
        {"day-first", Date, 0, 1, "as dates with the day first", {}},
        {"month-first", Date, 0, 1, "as dates with the month first", {}}};
    return units;
}

const TimeUnit& timeUnit(const std::string& name) {
    return *std::ranges::find(timeUnits(), name, &TimeUnit::name);
}

/// The times in `cells`, in seconds or, for plain numbers, as written. They count from the first, to keep precision.
Numbers timesIn(const Texts& cells, const Clock& clock, TimeSample& sample) {
    Numbers times;
    std::optional<Stamp> first;
    const Stamp one = powerOfTen(clock.exponent);
    sample.whole = true;
    for (const std::string& cell : cells) {
        if (const auto stamp = clock.stampOf(cell)) {
            first = first.value_or(*stamp);
            times.push_back(static_cast<double>(*stamp - *first) / static_cast<double>(one));
            sample.whole &= *stamp % one == 0;
        }
    }
    sample.first = static_cast<double>(first.value_or(0)) / static_cast<double>(one);
    return times;
}

TimeSample sampleAs(const Texts& cells, const Clock& clock) {
    TimeSample sample{.form = clock.form, .order = clock.order};
    const Numbers times = timesIn(cells, clock, sample);
    sample.count = times.size();
    sample.readable = !times.empty() && 2 * times.size() >= cells.size();
    Numbers steps;
    double rises = 0;
    for (std::size_t i = 1; i < times.size(); ++i) {
        rises += times[i] > times[i - 1] ? 1 : 0;
        if (times[i] != times[i - 1])
            steps.push_back(std::abs(times[i] - times[i - 1]));
    }
    if (steps.empty())
        return sample;
    const auto moves = static_cast<double>(steps.size());
    const bool newestFirst = rises == 0 && moves > 1;
    sample.runsOneWay = newestFirst || rises >= 0.9 * moves;
    sample.risingShare = (newestFirst ? moves : rises) / static_cast<double>(times.size() - 1);
    std::ranges::sort(steps);
    sample.step = steps[(steps.size() - 1) / 2];
    sample.even = steps.size() > 2 && steps.back() - steps.front() < sample.step / 10;
    sample.exact = steps[steps.size() * 9 / 10] == steps.front();
    return sample;
}

/// If both day/month orders are valid, takes the one with shorter steps, as logs seldom have one row a month.
TimeSample sampleDates(const Texts& cells, const std::optional<std::string>& unit) {
    const TimeSample dayFirst = sampleAs(cells, {.form = Clock::Form::Date, .order = DateOrder::DayFirst});
    const TimeSample monthFirst = sampleAs(cells, {.form = Clock::Form::Date, .order = DateOrder::MonthFirst});
    const bool alike = dayFirst.count == monthFirst.count && dayFirst.step == monthFirst.step;
    const bool slashes = !cells.empty() && cells.front().find('/') != std::string::npos;
    bool takeMonth =
        dayFirst.count != monthFirst.count ? monthFirst.count > dayFirst.count : monthFirst.step < dayFirst.step;
    takeMonth = unit == "month-first" || (unit != "day-first" && (alike ? slashes : takeMonth));
    TimeSample sample = takeMonth ? monthFirst : dayFirst;
    sample.orderMatters = !alike || dayFirst.first != monthFirst.first;
    sample.orderInDoubt = sample.orderMatters && dayFirst.count == monthFirst.count;
    return sample;
}

/// The unit in which `first`, as a count since 1970, falls between 2001 and 2096; none if there is no such unit.
std::optional<std::string> epochUnit(double first) {
    for (const char* name : {"s", "ms", "us", "ns"})
        if (const double seconds = first * std::pow(10.0, timeUnit(name).exponent); seconds >= 1e9 && seconds < 4e9)
            return name;
    return std::nullopt;
}

/// Whether the first time, as a spreadsheet's day number, falls between 2000 and 2100.
bool mayBeSheetDays(const TimeSample& times) {
    return times.first > 36'526 && times.first < 73'050;
}

/// Whether `step` is a round time only as a fraction of a day: 0.0000115741 days is one second.
bool stepsByShareOfDay(double step) {
    const auto isWhole = [](double value) { return std::abs(value - std::round(value)) < 0.02 && value > 0.5; };
    return step < 1e-3 && isWhole(step * 86'400 * 100) && !isWhole(step * 1e6);
}

/// Guesses the unit from the step: seconds, unless steps would be 4 s or more; then a unit that makes them under 2 s.
std::string unitByStep(const Heading& heading, const TimeSample& times) {
    const bool stamped = lowered(heading.name).find("stamp") != std::string::npos;
    const bool roundStep = times.exact && std::fmod(times.step, 5) == 0;
    const bool slowLogger =
        roundStep && !stamped && (times.count < 30 || std::fmod(times.step, 30) == 0) && times.step < 4000;
    if (times.step < 4 || slowLogger)
        return "s";
    if (times.step < 2e3)
        return "ms";
    return times.step < 2e6 ? "us" : "ns";
}

} // namespace

TimeSample sampleTimes(const Texts& cells, char decimalMark, const std::optional<std::string>& unit) {
    Texts filled = cells;
    std::erase(filled, "");
    using enum Clock::Form;
    const auto isCompactDate = [](const std::string& cell) { // As 20240305115958.
        return cell.size() == 14 && cell.starts_with("20") && parseNumber(cell) &&
               dateStamp(cell, DateOrder::DayFirst, 0);
    };
    if (!unit && filled.size() > 2 && std::ranges::all_of(filled, isCompactDate))
        return sampleDates(filled, unit);
    for (const Clock::Form form : {Number, TimeOfDay, Date}) {
        const Clock::Form wanted = unit && unit != "frame" ? timeUnit(*unit).form : (unit ? Number : form);
        if (wanted != form && !(wanted == Date && form == TimeOfDay)) // The day may be in another column.
            continue;
        const TimeSample sample =
            form == Date
                ? sampleDates(filled, unit)
                : sampleAs(filled, {.form = form, .exponent = form == Number ? 10 : 9, .decimalMark = decimalMark});
        if (sample.readable)
            return sample;
    }
    return {};
}

std::optional<std::string> timeUnitNamed(std::string_view word) {
    for (const TimeUnit& unit : timeUnits())
        if (std::ranges::count(unit.spellings, lowered(word)) > 0)
            return unit.name;
    return std::nullopt;
}

TimeUnitChoice chooseTimeUnit(const Heading& heading, const TimeSample& times, bool countsFrames,
                              const std::optional<std::string>& chosen) {
    if (times.form == Clock::Form::TimeOfDay)
        return {"clock", ""};
    if (chosen)
        return {*chosen, ""};
    if (times.form == Clock::Form::Date) {
        const auto [order, otherOrder] = times.order == DateOrder::DayFirst ? std::pair("day-first", "month-first")
                                                                            : std::pair("month-first", "day-first");
        const char* unit = times.orderMatters ? order : "date";
        if (!times.orderInDoubt)
            return {unit};
        return {unit, "; every day and month is 12 or less",
                "if it is the other way round, " + toOverrule("time_unit", otherOrder)};
    }
    const Texts words = wordsOfName(heading.name);
    if (const auto stated = timeUnitNamed(heading.unit.empty() && !words.empty() ? words.back() : heading.unit))
        return {*stated, ""};
    if (times.first >= 6.3e17 && times.first < 6.7e17)
        return {"100ns", ", as .NET counts them"};
    const bool isNamedAsDate = !words.empty() && words.front().starts_with("dat");
    if (mayBeSheetDays(times) && (isNamedAsDate || stepsByShareOfDay(times.step)))
        return {"day", ", as a spreadsheet counts them"};
    if (countsFrames || lowered(heading.unit).starts_with("frame"))
        return {"frame", ""};
    const std::string byStep = unitByStep(heading, times);
    // A count since boot can be as large as a count since 1970 in another unit; the step size tells them apart.
    if (const auto epoch = epochUnit(times.first);
        epoch && (epoch != "s" || times.step < 2e3 || std::fmod(times.step, 60) == 0) &&
        times.step * std::pow(10.0, timeUnit(*epoch).exponent) < (epoch == "s" ? 1e7 : 1e3))
        return {*epoch, " since 1970, by their size"};
    return {byStep, "; the file gives no unit, and its usual step is " + roundedText(times.step),
            "for another unit, " + toOverrule("time_unit", byStep == "s" ? "ms" : "s")};
}

void setTimeUnit(Clock& clock, const std::string& unit, const TimeSample& times) {
    const TimeUnit& about = timeUnit(unit);
    clock.form = about.form;
    clock.unit = unit;
    clock.unitExponent = about.exponent;
    clock.unitFactor = about.factor;
    clock.countsSheetDays = unit == "day" && mayBeSheetDays(times);
    clock.order = times.order;
    clock.usualStep = times.step;
    // Nanosecond ticks cover 146 years each way. Only very fast and very slow logs need another tick size.
    const double seconds = times.step * about.factor * std::pow(10.0, about.exponent);
    clock.exponent = 9;
    if (about.form == Clock::Form::Frames || seconds >= 86'400)
        clock.exponent = 3;
    else if (seconds > 0 && seconds < 1e-6 && about.exponent > -9)
        clock.exponent = 12;
}

std::string timeUnitPhrase(const std::string& unit) {
    return timeUnit(unit).phrase;
}

} // namespace shakedown
