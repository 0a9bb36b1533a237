#pragma once

#include "core/log/log.h"
#include "core/log/row_block.h"

namespace shakedown {

/// Turns the times of a log's rows into an axis, and keeps note of where they ran backwards.
class LogClock {
public:
    explicit LogClock(Clock clock) : m_clock(std::move(clock)) {}

    /// Adds the times of `block`. A row with no time takes the time of the previous row.
    void add(const RowBlock& block, const std::string& file, int firstLine);
    /// Whether rows that start at `stamp` continue this log's times, as after a log rotation.
    [[nodiscard]] bool isCarriedOnBy(Stamp stamp) const;

    /// Sorts the times. Returns the original row of each sorted time; empty if they were already in order.
    std::vector<std::uint32_t> sort();

    [[nodiscard]] const Clock& clock() const { return m_clock; }
    [[nodiscard]] std::size_t rows() const { return m_ticks.size(); }
    /// The longest step between consecutive rows, forwards or backwards, in seconds.
    [[nodiscard]] double longestStep() const { return static_cast<double>(m_longestStep) / m_clock.ticksPerSecond(); }
    /// The time of a row of the last block added, in ticks since `m_origin`.
    [[nodiscard]] std::int64_t tickOf(std::size_t rowInBlock) const { return m_latest[rowInBlock]; }
    /// Converts a tick from `tickOf` to seconds on the current axis.
    [[nodiscard]] double secondsAt(std::int64_t tick) const;
    /// Sets the log's time axis, and adds the notices and findings about time. Call `sort` first.
    void describe(const std::string& file, Log& log) const;

private:
    struct BackStep {
        int line;
        std::int64_t from;
        std::int64_t to;
    };

    std::int64_t tickFor(Stamp stamp, const SourceLocation& location);
    [[nodiscard]] Stamp unwrapped(Stamp stamp) const;

    Clock m_clock;
    TickWriter m_ticks;
    std::vector<std::int64_t> m_latest;
    std::optional<Stamp> m_origin; ///< The time of tick 0; none until a row has a time.
    bool m_countsFromStart = false;
    std::int64_t m_shift = 0; ///< Subtracted from every tick, so that the earliest is 0.
    std::int64_t m_last = 0;  ///< Tick of the last row, in file order.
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
