#pragma once

#include "core/log/decimal_marks.h"
#include "core/log/line_faults.h"
#include "core/log/log_clock.h"

#include <set>

namespace shakedown {

/// Collects a log's blocks, in file order, into columns. A copy shares the data read so far, so an unfinished last line
/// can be added to a copy cheaply.
class LogBuilder {
public:
    explicit LogBuilder(const LogPlan& plan) : m_file(plan.file), m_clock(plan.clock) {}

    /// `firstLine` is the line of the file on which the block starts.
    void add(RowBlock& block, int firstLine);
    [[nodiscard]] const LogClock& clock() const { return m_clock; }
    [[nodiscard]] const LineFaults& faults() const { return m_faults; }
    [[nodiscard]] const DecimalMarks& marks() const { return m_marks; }
    /// Names of the columns whose first rows looked like states, but which turned out to be mostly numbers.
    [[nodiscard]] Texts statesThatAreNumbers() const;
    /// The rows so far, in order of time.
    Log snapshot();

private:
    /// How often a problem occurred, and its first occurrence.
    struct Tally {
        std::size_t count = 0;
        int line = 0;
        std::string text;
        std::int64_t tick = 0;

        void add(int atLine, const std::string& found, std::int64_t atTick = 0);
    };
    struct Growing {
        ChannelInfo info;
        ColumnPlan::Kind kind = ColumnPlan::Kind::Unknown;
        ColumnWriter values;
        std::unordered_map<std::string, std::size_t> stateNumbers;
        Tally strayText;
        Tally nonFinite;
        Tally statesPastLimit;
        std::string writtenName;              ///< The name in the file, before a duplicate was given a number.
        std::string writtenUnit;              ///< The first unit given by the cells, or else by the heading.
        std::vector<std::size_t> stateCounts; ///< Number of rows in each state.
    };

    Growing& channelFor(const ColumnPlan& column);
    void addColumn(RowBlock& block, std::size_t column, std::span<const RowBlock::OddCell* const> odd, int firstLine);
    static double stateNumber(Growing& channel, const std::string& text, int line);
    void requireUnit(Growing& channel, const std::string& unit, int line) const;
    void requireUnitOfNamesake(const Growing& channel, std::size_t row, int line) const;
    void describeFaults(Log& log) const;
    void describeNonFinite(Log& log) const;

    std::string m_file;
    LogClock m_clock;
    std::vector<Growing> m_channels;
    std::unordered_map<std::string, std::size_t> m_channelByKey;
    std::set<std::string> m_names{"time"};
    std::vector<Diagnostic> m_renamings;
    LineFaults m_faults;
    DecimalMarks m_marks;
};

} // namespace shakedown
