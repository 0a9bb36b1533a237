#pragma once

#include "core/log/log.h"
#include "core/log/row_block.h"

namespace shakedown {

/// Turns the times of a log's rows into an axis, and keeps note of where they ran backwards.
class LogClock {
public:
    explicit LogClock(Clock clock) : m_clock(std::move(clock)) {}

    /// A row with no time takes that of the row before.
    void add(const RowBlock& block, const std::string& file, int firstLine);
    /// Whether rows that start at `stamp` carry on from ours, as after a log is rotated.
    [[nodiscard]] bool isCarriedOnBy(Stamp stamp) const;

    /// Sorts the times. Returns the row that each now holds came from; empty if they were in order.
    std::vector<std::uint32_t> sort();

    [[nodiscard]] const Clock& clock() const { return m_clock; }
    [[nodiscard]] std::size_t rows() const { return m_ticks.size(); }
    /// s between two rows in a row, in either direction.
    [[nodiscard]] double longestStep() const { return static_cast<double>(m_longestStep) / m_clock.ticksPerSecond(); }
    /// Of a row in the block added last, in ticks since the first row's origin.
    [[nodiscard]] std::int64_t tickOf(std::size_t rowInBlock) const { return m_latest[rowInBlock]; }
    /// Where such a tick now lies on the axis.
    [[nodiscard]] double secondsAt(std::int64_t tick) const;
    /// Gives the log its axis, and what there is to say of it. Call `sort` first.
    void describe(const std::string& file, Log& log) const;

private:
    struct BackStep {
        int line;
        std::int64_t from;
        std::int64_t to;
    };

    std::int64_t tickFor(Stamp stamp, const SourceLocation& place);
    [[nodiscard]] Stamp unwrapped(Stamp stamp) const;

    Clock m_clock;
    TickWriter m_ticks;
    std::vector<std::int64_t> m_latest;
    std::optional<Stamp> m_origin; ///< The time of tick 0; none until a row has a time.
    bool m_countsFromStart = false;
    std::int64_t m_shift = 0; ///< Taken off every tick, so that the earliest is 0.
    std::int64_t m_last = 0;  ///< In the file's order.
    std::int64_t m_greatest = std::numeric_limits<std::int64_t>::min();
    bool m_sorted = true;
    std::int64_t m_longestStep = 0;
    std::size_t m_forwardSteps = 0;
    std::size_t m_backSteps = 0;
    std::size_t m_repeats = 0;
    int m_firstRepeatLine = 0;
    std::vector<BackStep> m_firstBackSteps;
};

} // namespace shakedown
