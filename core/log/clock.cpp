#include "core/log/clock.h"

#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/log/cells.h"
#include "core/log/time_units.h"

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

bool anyWordIn(const Texts& words, const Texts& known) {
    return std::ranges::find_first_of(words, known) != words.end();
}

const Texts& timeWords() {
    static const Texts words{"time",  "timestamp", "stamp", "datetime", "elapsed", "clock",   "uptime",
                             "epoch", "utc",       "ts",    "now",      "zeit",    "uhrzeit", "zeitstempel",
                             "temps", "tiempo",    "tempo", "tijd",     "czas",    "tid",     "время",
                             "Время", "時間",      "时间",  "simtime",  "gametime"};
    return words;
}

/// The name's words joined, without a final time unit: `sim_time_ms` gives `simtime`.
std::string stemOf(std::string_view name) {
    Texts words = wordsOfName(name);
    if (words.size() > 1 && timeUnitNamed(words.back()))
        words.pop_back();
    return joined(words, "");
}

bool isFrameName(std::string_view name) {
    Texts words = wordsOfName(name);
    if (words.size() > 1 && anyWordIn({words.back()}, {"no", "nr", "num", "number", "index", "idx", "id", "count"}))
        words.pop_back();
    return anyWordIn({joined(words, "")},
                     {"frame", "frames", "tick", "ticks", "step", "sample", "iteration", "iter", "index", "i"});
}

/// Whether a first column, whose name does not suggest time, still has values like a clock's.
bool looksLikeAClock(const Texts& words, const TimeSample& times, bool isNamed) {
    const bool isPlace = anyWordIn(words, {"x", "y", "z", "s", "distance", "dist", "position", "pos", "lat", "lon"});
    return times.risingShare == 1 && !isPlace && (!isNamed || (times.even && !times.whole));
}

/// Scores how likely `column` is to be the time; 0 means that it is not.
double claimOf(const SampleColumn& column, const TimeSample& times, bool isFirst, bool isNamed) {
    const Heading& heading = column.heading;
    const bool foreignUnit = !heading.unit.empty() && !timeUnitNamed(heading.unit);
    if (!times.readable || !column.mayBeTime)
        return 0;
    const bool mayBeTemperature = heading.name == "T" && !(isFirst && times.risingShare > 0.65);
    const double finer = times.risingShare / 10; // Of two clocks, prefer the one that ticks more often.
    if (isTimeName(heading.name) && (times.runsOneWay || (!foreignUnit && !mayBeTemperature)))
        return (times.runsOneWay || times.form == Clock::Form::TimeOfDay ? 4 : 1.5) + finer;
    if (!times.runsOneWay)
        return 0;
    if (times.form != Clock::Form::Number)
        return 3 + finer;
    const Texts words = wordsOfName(heading.name);
    const bool isDuration = anyWordIn(words, {"delta", "dt", "frame", "step", "air", "best", "last", "left"});
    if (!foreignUnit && !isDuration && times.risingShare > 0.3 &&
        (anyWordIn(words, timeWords()) || !heading.unit.empty()))
        return 2.5 + finer;
    if (isFirst && anyWordIn(words, {"date", "datum"}))
        return 2.5;
    if (isFrameName(heading.name) && times.whole)
        return 2 + (heading.name.size() > 1 ? finer : 0);
    return isFirst && !foreignUnit && looksLikeAClock(words, times, isNamed) ? 1 : 0;
}

const SampleColumn* chosenColumn(const std::vector<SampleColumn>& columns, const std::string& name,
                                 const SourceLocation& header) {
    Texts names;
    for (const SampleColumn& column : columns) {
        if (column.heading.name == name || column.heading.name == headingOf(name).name)
            return &column;
        names.push_back(column.heading.name);
    }
    throw InputError(header,
                     "there is no column " + inQuotes(name) + " to take the time from" + didYouMean(name, names));
}

/// Whether the day/month order is ambiguous: true for dates such as `03/04/2024`, unless one is like `13/04/2024`.
/// `2024-03-04` and `4 Mar 2024` are never ambiguous.
bool leavesOrderOpen(const Texts& dates, DateOrder order) {
    const auto startsWithTwoNumbers = [](const std::string& date) {
        const std::size_t cut = date.find_first_not_of("0123456789");
        return cut > 0 && cut <= 2 && cut + 1 < date.size() && isDigit(date[cut + 1]) &&
               dateStamp(date, DateOrder::DayFirst, 0);
    };
    const auto provesOrder = [&](const std::string& date) {
        return dateStamp(date, order, 0) && !dateStamp(date, otherOrder(order), 0);
    };
    return std::ranges::any_of(dates, startsWithTwoNumbers) && std::ranges::none_of(dates, provesOrder);
}

/// Finds a column of dates to go with a column of times of day, as in `Date,Time`.
void findDateColumn(const std::vector<SampleColumn>& columns, const LogOptions& chosen, Clock& clock,
                    std::string& doubt) {
    for (const SampleColumn& column : columns) {
        const TimeSample days = sampleTimes(column.cells, clock.decimalMark, chosen.text("time_unit"));
        const auto hasTimeOfDay = [](const std::string& cell) { return cell.find(':') != std::string::npos; };
        if (days.readable && days.form == Clock::Form::Date && std::ranges::none_of(column.cells, hasTimeOfDay)) {
            clock.dateKey = column.key;
            clock.order = days.order;
            doubt = ", on the days in " + inQuotes(column.heading.name);
            return;
        }
    }
}

/// Finds the two columns of a ROS time, such as `stamp.sec` and `stamp.nanosec`. Both are null if there is no pair.
std::pair<const SampleColumn*, const SampleColumn*> splitStampIn(const std::vector<SampleColumn>& columns) {
    for (std::size_t i = 1; i < columns.size(); ++i) {
        const Texts whole = wordsOfName(columns[i - 1].heading.name);
        const Texts part = wordsOfName(columns[i].heading.name);
        if (!whole.empty() && whole.size() == part.size() && std::equal(whole.begin(), whole.end() - 1, part.begin()) &&
            anyWordIn({whole.back()}, {"sec", "secs"}) && anyWordIn({part.back()}, {"nanosec", "nsec", "nsecs"}))
            return {&columns[i - 1], &columns[i]};
    }
    return {};
}

/// The notice that the log is read frame by frame. `start` is the start of its message.
Diagnostic frameRateNotice(SourceLocation location, const std::string& start, const Clock& clock,
                           const LogOptions& chosen) {
    return {std::move(location), start + ", " + exactText(clock.frameRate) + " to the second",
            chosen.number("frame_rate") ? "" : "for another rate, " + toOverrule("frame_rate", "120")};
}

} // namespace

double Clock::ticksPerSecond() const {
    return static_cast<double>(powerOfTen(exponent)) * (form == Form::Rows || form == Form::Frames ? frameRate : 1);
}

std::optional<Stamp> Clock::stampOf(std::string_view cell) const {
    if (form == Form::TimeOfDay)
        return clockStamp(cell, exponent);
    if (form == Form::Date)
        return dateStamp(cell, order, exponent);
    const bool grouped = cell.find(decimalMark == ',' ? '.' : ',') != std::string_view::npos;
    if (const auto days = countsSheetDays && !grouped ? scaledNumber(cell, 12) : std::nullopt) {
        // Round to milliseconds: a spreadsheet stores them, but writes a day with too few digits to be exact.
        const Stamp milliseconds = (*days * 86'400'000 + powerOfTen(12) / 2) / powerOfTen(12);
        return milliseconds * powerOfTen(exponent - 3);
    }
    auto stamp = grouped ? std::nullopt : scaledNumber(cell, exponent + unitExponent);
    if (const Cell number = stamp ? Cell{} : readCell(cell, decimalMark); number.kind == Cell::Kind::Number)
        stamp = scaledNumber(exactText(number.value), exponent + unitExponent);
    return stamp ? std::optional(*stamp * unitFactor) : std::nullopt;
}

bool Clock::fitsOtherOrder(std::string_view cell) const {
    return (form == Form::Date || (form == Form::TimeOfDay && !dateKey.empty())) && !dateStamp(cell, order, exponent) &&
           dateStamp(cell, otherOrder(order), exponent);
}

std::optional<Stamp> Clock::dayOf(std::string_view cell) const {
    return form == Form::Number ? scaledNumber(cell, exponent) : dateStamp(cell, order, exponent);
}

bool isTimeName(std::string_view name) {
    const std::string stem = stemOf(name);
    return stem == "t" || (stem != "s" && stem != "h" && stem != "min" && timeUnitNamed(stem)) ||
           std::ranges::count(timeWords(), stem) > 0;
}

Clock findClock(const std::vector<SampleColumn>& columns, char decimalMark, const LogOptions& chosen,
                const SourceLocation& header, bool named, std::vector<Diagnostic>& notices) {
    const std::optional<std::string> name = chosen.text("time");
    const SampleColumn* best = name && name != "none" ? chosenColumn(columns, *name, header) : nullptr;
    double bestClaim = name ? unbounded : 0;
    for (const SampleColumn& column : columns) {
        const double claim = name ? 0
                                  : claimOf(column, sampleTimes(column.cells, decimalMark, std::nullopt),
                                            &column == &columns.front(), named);
        if (claim > bestClaim + 1e-9) {
            best = &column;
            bestClaim = claim;
        }
    }
    Clock clock{.unit = "frame",
                .exponent = 0,
                .frameRate = chosen.number("frame_rate").value_or(60),
                .decimalMark = decimalMark};
    if (const auto [whole, part] = splitStampIn(columns); whole && !name && (!best || best == whole || best == part)) {
        clock.key = part->key;
        clock.dateKey = whole->key;
        clock.name = whole->heading.name;
        setTimeUnit(clock, "ns", {});
        notices.push_back(
            {header, "the time is the columns " + someOf({whole->heading.name, part->heading.name}) + " together"});
        return clock;
    }
    if (!best) {
        notices.push_back(frameRateNotice(
            {header.file}, name ? "each row is a frame" : "no column looks like the time, so each row is a frame",
            clock, chosen));
        return clock;
    }

    const TimeSample times = sampleTimes(best->cells, decimalMark, chosen.text("time_unit"));
    if (!times.readable)
        throw InputError(header, "the column " + inQuotes(best->heading.name) + " holds no times" +
                                     (chosen.text("time_unit") ? " in that unit" : "") + "; choose another, or " +
                                     toOverrule("time", "none"));
    auto [unit, doubt, advice] =
        chooseTimeUnit(best->heading, times, isFrameName(best->heading.name), chosen.text("time_unit"));
    clock.key = best->key;
    clock.name = best->heading.name;
    setTimeUnit(clock, unit, times);
    clock.staysChannel = clock.form == Clock::Form::Frames || (bestClaim <= 1 && named);
    if (const auto hasHours =
            [](const std::string& cell) {
                return std::ranges::count(cell, ':') > 1 || cell.find_first_of(".,") == std::string::npos;
            };
        std::ranges::none_of(best->cells, hasHours))
        clock.wrapsAfter = 3600;
    if (clock.form == Clock::Form::TimeOfDay)
        findDateColumn(columns, chosen, clock, doubt);
    const SampleColumn& dates =
        clock.dateKey.empty() ? *best : *std::ranges::find(columns, clock.dateKey, &SampleColumn::key);
    clock.orderIsGuessed =
        chosen.text("time_unit").value_or("date") == "date" && leavesOrderOpen(dates.cells, clock.order);
    const std::string start = "the time is the column " + inQuotes(clock.name) + ", " + timeUnitPhrase(unit);
    notices.push_back(clock.form == Clock::Form::Frames ? frameRateNotice(header, start, clock, chosen)
                                                        : Diagnostic{header, start + doubt, advice});
    return clock;
}

} // namespace shakedown
