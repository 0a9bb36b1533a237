#pragma once

#include "core/log/decimal_marks.h"
#include "core/log/line_faults.h"
#include "core/log/log_clock.h"

#include <set>

namespace shakedown {

/// Gathers a log's blocks, in the file's order, into columns. A copy shares what has been read, so a line that may
/// yet grow can be tried on one.
class LogBuilder {
public:
    explicit LogBuilder(const LogPlan& plan) : m_file(plan.file), m_clock(plan.clock) {}

    /// `firstLine` is the line that the block counts from.
    void add(RowBlock& block, int firstLine);
    [[nodiscard]] const LogClock& clock() const { return m_clock; }
    [[nodiscard]] const LineFaults& faults() const { return m_faults; }
    [[nodiscard]] const DecimalMarks& marks() const { return m_marks; }
    /// The columns that were taken for states by their first rows, and have turned out to be mostly numbers.
    [[nodiscard]] Texts statesThatAreNumbers() const;
    /// The rows so far, in order of time.
    Log snapshot();

private:
    /// How often something was met, and where first.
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
        std::string writtenName;              ///< Before a repeated name was given a number.
        std::string writtenUnit;              ///< That its cells or else its heading first gave.
        std::vector<std::size_t> stateCounts; ///< Of rows, by state.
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
