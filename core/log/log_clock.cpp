#include "core/log/log_clock.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <numeric>

namespace shakedown {

/// A time of day that falls by more than half a day has passed midnight.
Stamp LogClock::unwrapped(Stamp stamp) const {
    if (m_clock.form != Clock::Form::TimeOfDay || !m_clock.dateKey.empty() || !m_origin)
        return stamp;
    const Stamp day = powerOfTen(m_clock.exponent) * m_clock.wrapsAfter;
    const Stamp behind = *m_origin + m_last - stamp + day / 2;
    return behind > 0 ? stamp + behind / day * day : stamp;
}

std::int64_t LogClock::tickFor(Stamp stamp, const SourceLocation& location) {
    stamp = unwrapped(stamp);
    if (!m_origin) {
        // Seconds since 1970 would lose their fractions in a double, and read badly on an axis.
        constexpr double longestElapsed = 1e6; // s
        m_countsFromStart = m_clock.form == Clock::Form::Date || m_clock.form == Clock::Form::TimeOfDay ||
                            std::abs(static_cast<double>(stamp)) > longestElapsed * m_clock.ticksPerSecond();
        m_origin = m_countsFromStart ? stamp : 0;
    }
    constexpr Stamp furthest = std::numeric_limits<std::int64_t>::max() / 2;
    if (const Stamp tick = stamp - *m_origin; tick < furthest && tick > -furthest)
        return static_cast<std::int64_t>(tick);
    throw InputError(
        location, "this time is more than " + roundedText(static_cast<double>(furthest) / m_clock.ticksPerSecond(), 2) +
                      " s from the first; fix it or, if the unit is wrong, " + toOverrule("time_unit", "ns"));
}

void LogClock::add(const RowBlock& block, const std::string& file, int firstLine) {
    m_latest.resize(block.rows());
    SourceLocation location{file};
    std::size_t untimed = 0;
    for (std::size_t row = 0; row < block.rows(); ++row) {
        location.line = firstLine + block.lineOf(row);
        const bool hadTime = m_origin.has_value();
        const std::optional<Stamp> stamp = m_clock.form == Clock::Form::Rows ? rows() + row : block.stampOf(row);
        const std::int64_t tick = stamp ? tickFor(*stamp, location) : m_last;
        untimed += m_origin ? 0 : 1;
        if (hadTime && tick < m_last && m_backSteps++ < limits::findingsOfAKind / 10)
            m_firstBackSteps.push_back({location.line, m_last, tick});
        if (hadTime && stamp && tick == m_last && m_repeats++ == 0)
            m_firstRepeatLine = location.line;
        m_longestStep = hadTime ? std::max(m_longestStep, std::abs(tick - m_last)) : 0;
        m_forwardSteps += static_cast<int>(hadTime && tick > m_last);
        m_sorted &= !m_origin || tick >= m_greatest;
        m_greatest = m_origin ? std::max(m_greatest, tick) : m_greatest;
        m_latest[row] = m_last = tick;
    }
    if (untimed < m_latest.size()) // Rows before the first timed row take its time.
        std::fill_n(m_latest.begin(), untimed, m_latest[untimed]);
    for (std::size_t row = 0; m_shift != 0 && row < m_latest.size(); ++row)
        m_ticks.append(m_latest[row] - m_shift);
    if (m_shift == 0)
        m_ticks.append(m_latest);
    m_sorted &= untimed < m_latest.size() || untimed == 0;
}

bool LogClock::isCarriedOnBy(Stamp stamp) const {
    if (m_clock.form == Clock::Form::Rows || !m_origin || rows() < 2)
        return false;
    const auto gap = static_cast<double>(unwrapped(stamp) - *m_origin - m_greatest);
    const double step =
        static_cast<double>(m_greatest - m_shift - m_ticks.snapshot()[0]) / static_cast<double>(rows() - 1);
    return gap >= 0 && gap <= std::max(60 * m_clock.ticksPerSecond(), 100 * step);
}

std::vector<std::uint32_t> LogClock::sort() {
    if (std::exchange(m_sorted, true))
        return {};
    const Ticks ticks = std::exchange(m_ticks, {}).snapshot();
    std::vector<std::uint32_t> order(ticks.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return ticks[row]; });
    const std::int64_t shift = m_countsFromStart ? ticks[order.front()] : 0;
    for (const std::uint32_t row : order)
        m_ticks.append(ticks[row] - shift);
    m_shift += shift;
    return order;
}

double LogClock::secondsAt(std::int64_t tick) const {
    return static_cast<double>(tick - m_shift) / m_clock.ticksPerSecond();
}

void LogClock::describe(const std::string& file, Log& log) const {
    Axis& axis = log.table.axis = {"time", "s", m_clock.ticksPerSecond(), m_ticks.snapshot()};
    axis.alias = m_clock.name;
    if (m_countsFromStart) {
        constexpr Stamp sheetSecondsTo1970 = Stamp{25'569} * 86'400;
        const Stamp origin =
            *m_origin + m_shift - (m_clock.countsSheetDays ? sheetSecondsTo1970 * powerOfTen(m_clock.exponent) : 0);
        const double seconds = static_cast<double>(origin) / m_clock.ticksPerSecond();
        const bool sinceEpoch =
            m_clock.form == Clock::Form::Number && !m_clock.countsSheetDays && seconds >= 1e9 && seconds < 4e9;
        if (m_clock.form == Clock::Form::Date || m_clock.form == Clock::Form::TimeOfDay || sinceEpoch ||
            m_clock.countsSheetDays)
            axis.origin =
                stampText(origin, m_clock.exponent, m_clock.form != Clock::Form::TimeOfDay || !m_clock.dateKey.empty());
        else
            axis.origin = exactText(seconds) + " s";
        log.notices.push_back(
            {{file}, "time counts from the earliest row, at " + axis.origin + (sinceEpoch ? " UTC" : "")});
    }
    if (m_repeats > 0)
        log.notices.push_back({{file, m_firstRepeatLine},
                               counted(m_repeats, "row") + " with the time of the row before, first on line " +
                                   std::to_string(m_firstRepeatLine) + "; all are kept"});
    if (m_backSteps > 1 && m_forwardSteps == 0) {
        log.notices.push_back({{file}, "the newest row comes first, so the rows are read in reverse order"});
        return;
    }
    if (m_backSteps > 0)
        log.notices.push_back({{file, m_firstBackSteps.front().line},
                               "time runs backwards on line " + std::to_string(m_firstBackSteps.front().line) +
                                   (m_backSteps > 1 ? " and " + counted(m_backSteps - 1, "other") : "") +
                                   "; every row is kept, in order of time"});
    for (const BackStep& step : m_firstBackSteps)
        log.findings.push_back(
            {"time_backwards", Severity::Warning,
             "Time runs backwards on line " + std::to_string(step.line) + ", from " +
                 roundedText(secondsAt(step.from), 7) + " to " + roundedText(secondsAt(step.to), 7) + " s",
             "The rows are shown in order of time, so those after this line are mixed in among earlier ones.",
             "Look for two programs writing to the log, a clock that is reset, or several runs in one file. To see the "
             "rows as they were "
             "written, " +
                 toOverrule("time", "none") + ".",
             secondsAt(step.to)});
}

} // namespace shakedown
