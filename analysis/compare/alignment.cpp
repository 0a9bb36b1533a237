#include "analysis/compare/alignment.h"

#include <cmath>

namespace shakedown {
namespace {

/// The running maximum of `progress` times `direction`. A gap repeats the value before; leading gaps take the first.
Numbers furthestOf(const Column& progress, double direction) {
    Numbers furthest(progress.size(), -unbounded);
    double reached = -unbounded;
    for (std::size_t row = 0; row < progress.size(); ++row)
        furthest[row] = reached = std::fmax(reached, progress[row] * direction);
    const auto known = std::ranges::upper_bound(furthest, -unbounded);
    std::fill(furthest.begin(), known, known == furthest.end() ? 0 : *known);
    return furthest;
}

bool sameTimes(const Axis& a, const Axis& b) {
    const std::size_t shared = std::min(a.size(), b.size());
    for (std::size_t chunk = 0; a.ticksPerUnit == b.ticksPerUnit && chunk * Ticks::chunkSize < shared; ++chunk) {
        const std::size_t count = std::min(Ticks::chunkSize, shared - chunk * Ticks::chunkSize);
        if (!std::ranges::equal(a.ticks.chunk(chunk).first(count), b.ticks.chunk(chunk).first(count)))
            return false;
    }
    return a.ticksPerUnit == b.ticksPerUnit;
}

} // namespace

std::optional<TimeMap> TimeMap::byProgress(const Axis& main, const Column& mainProgress, const Axis& other,
                                           const Column& otherProgress) {
    if (main.size() < 2 || other.size() < 2)
        return std::nullopt;
    Numbers ours = furthestOf(mainProgress, 1);
    const Numbers falling = furthestOf(mainProgress, -1);
    const double direction = falling.back() - falling.front() > ours.back() - ours.front() ? -1 : 1;
    ours = direction < 0 ? falling : ours;
    const Numbers theirs = furthestOf(otherProgress, direction);
    if (!(std::max(ours.front(), theirs.front()) < std::min(ours.back(), theirs.back())))
        return std::nullopt;

    Numbers shifts(theirs.size(), missing);
    for (std::size_t row = 0, since = 0; row < theirs.size(); ++row) {
        since = theirs[row] == theirs[since] ? since : row;
        if (theirs[row] < ours.front() || theirs[row] > ours.back())
            continue;
        const auto [level, past] = std::ranges::equal_range(ours, theirs[row]);
        const auto at = static_cast<std::size_t>(level - ours.begin());
        // Where both runs stand still at the same progress, their clocks advance together.
        const double time =
            level == past ? std::lerp(main.at(at - 1), main.at(at), (theirs[row] - level[-1]) / (level[0] - level[-1]))
                          : std::min(main.at(at) + other.between(since, row), main.at(past - ours.begin() - 1));
        shifts[row] = time - other.at(row);
    }
    const auto isKnown = [](double shift) { return !std::isnan(shift); };
    const auto first = std::ranges::find_if(shifts, isKnown);
    if (first == shifts.end())
        return std::nullopt;
    TimeMap map(*first); // Rows outside the shared range of progress keep their own pace.
    map.m_from = other;
    double shift = *first;
    map.m_shifts =
        columnOf(shifts.size(), [&](std::size_t row) { return shift = isKnown(shifts[row]) ? shifts[row] : shift; });
    return map;
}

Axis TimeMap::applied(const Axis& axis) const {
    if (m_shift == 0 && m_from.size() == 0)
        return axis;
    const double furthest = std::max(std::abs(axis.first()), std::abs(axis.last())) + std::abs(m_shift);
    const double ticksPerUnit = furthest < 1e6 ? 1e12 : (furthest < 1e9 ? 1e9 : 1e3);
    const bool ownRows = m_from.size() == axis.size() && sameTimes(m_from, axis);
    TickWriter ticks;
    std::int64_t tick = std::numeric_limits<std::int64_t>::min();
    for (std::size_t row = 0; row < axis.size(); ++row) {
        double shift = m_shift;
        if (m_from.size() > 0)
            shift = ownRows ? m_shifts[row]
                            : sampleAt(m_from, m_shifts, std::clamp(axis.at(row), m_from.first(), m_from.last()));
        ticks.append(tick = std::max<std::int64_t>(tick, std::llround((axis.at(row) + shift) * ticksPerUnit)));
    }
    return {axis.name, axis.unit, ticksPerUnit, ticks.snapshot()};
}

RowMatch::RowMatch(const Axis& rows, const Axis& among) : m_count(among.size()) {
    if (sameTimes(rows, among))
        return;
    // A time that was written as text, or shifted, is only accurate to a nanosecond.
    const double slack = std::min(2e-9, rows.usualStep() / 100) + std::abs(rows.last()) * 1e-15;
    m_places.resize(rows.size());
    for (std::size_t row = 0, next = 0; row < rows.size(); ++row) {
        const double time = rows.at(row);
        while (next < m_count && among.at(next) < time - slack)
            ++next;
        if (next < m_count && among.at(next) <= time + slack)
            m_places[row] = {next++, 0};
        else if (next > 0 && among.at(next - 1) >= time - slack) // The other axis has fewer rows at this time.
            m_places[row] = {next - 1, 0};
        else if (next > 0 && next < m_count)
            m_places[row] = {next - 1, (time - among.at(next - 1)) / among.lengthOf(next - 1)};
    }
}

double RowMatch::valueAt(std::size_t row, const Column& values, bool holds) const {
    if (isIdentity())
        return row < m_count ? values[row] : missing;
    const auto [before, share] = m_places[row];
    if (std::isnan(share))
        return missing;
    return holds || share == 0 ? values[before] : std::lerp(values[before], values[before + 1], share);
}

Column resampledOnto(const Axis& rows, const Axis& among, const Channel& channel) {
    const RowMatch match(rows, among);
    return columnOf(rows.size(),
                    [&](std::size_t row) { return match.valueAt(row, channel.values, !channel.info.states.empty()); });
}

} // namespace shakedown
