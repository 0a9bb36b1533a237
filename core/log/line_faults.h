#pragma once

#include "core/log/log.h"
#include "core/log/row_block.h"

namespace shakedown {

/// Counts the lines of a log that gave no row or an incomplete one, and reports them as notices, findings or errors.
class LineFaults {
public:
    struct Tally {
        std::size_t count = 0;
        int line = 0;        ///< Line of the first fault.
        std::size_t row = 0; ///< Number of rows before the first fault.
        std::string text;
        int lastLine = 0;
        int streak = 0; ///< Faults on consecutive lines, ending at `lastLine`.
        int longestStreak = 0;
    };

    /// Adds the faults of `block`, which starts at `firstLine` and `firstRow`. Throws `InputError` at a changed header.
    void add(const RowBlock& block, const std::string& file, int firstLine, std::size_t firstRow);
    /// The tally for `kind`; null if no line had that fault.
    [[nodiscard]] const Tally* find(LineFault kind) const;

    /// Throws `InputError` if many rows were lost, which means that the file's format changed. A few lost rows only
    /// become a finding.
    void requireFewLost(const std::string& file, std::size_t rows) const;
    void describe(const std::string& file, Log& log) const;

private:
    std::map<LineFault, Tally> m_tallies;
};

} // namespace shakedown
