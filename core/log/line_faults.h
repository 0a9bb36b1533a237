#pragma once

#include "core/log/log.h"
#include "core/log/row_block.h"

namespace shakedown {

/// The lines of a log that gave no row, or not a whole one, and what follows from them.
class LineFaults {
public:
    struct Tally {
        std::size_t count = 0;
        int line = 0;        ///< Of the first.
        std::size_t row = 0; ///< The number of rows before the first.
        std::string text;
        int lastLine = 0;
        int streak = 0; ///< On consecutive lines, up to the last.
        int longestStreak = 0;
    };

    /// `firstLine` and `firstRow` are those that the block counts from. Refuses a header that differs from the first.
    void add(const RowBlock& block, const std::string& file, int firstLine, std::size_t firstRow);
    /// Null if there is none of that kind.
    [[nodiscard]] const Tally* find(LineFault kind) const;

    /// A few lost rows are damage, and become a finding. Many show that the file has changed its form, so it is
    /// refused.
    void requireFewLost(const std::string& file, std::size_t rows) const;
    void describe(const std::string& file, Log& log) const;

private:
    std::map<LineFault, Tally> m_tallies;
};

} // namespace shakedown
