#pragma once

#include "core/log/clock.h"

namespace shakedown {

struct ColumnPlan {
    enum class Kind {
        Unknown, ///< Blank so far.
        Number,
        Switch,
        Text,
    };

    std::string key;
    Heading heading;
    Kind kind = Kind::Unknown;
    char decimalMark = '.';
    std::string suffix; ///< That follows each number, as a unit or C#'s `f` does.
    // Cells such as `(1, 2, 3)` go to columns of their own, which come after all of the file's.
    std::size_t parts = 0;
    std::size_t firstPart = 0;
};

/// All that was decided from the start of a log, and that the rest is read by.
struct LogPlan {
    std::string file;
    std::vector<ColumnPlan> columns;
    std::size_t writtenColumns = 0; ///< The rest are the parts of vectors.
    Clock clock;
    Reading chosen;
    Reading used; ///< Every choice, as it was fixed or guessed.
    std::vector<Diagnostic> notices;

    /// For a column that the start did not have.
    [[nodiscard]] ColumnPlan lateColumn(const std::string& key) const;
};

/// Decides each column's kind and decimal mark, and the clock. `named` is false if the file gives the columns no names.
void planColumns(std::vector<SampleColumn> sample, char decimalMark, const Place& header, bool named, LogPlan& plan);

} // namespace shakedown
