#pragma once

#include "core/log/cells.h"
#include "core/log/clock.h"

namespace shakedown {

/// A column of whole numbers mixed with words is read as states if it has at most this many distinct values.
constexpr std::size_t fewLevels = 12;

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
    MarkEvidence marks; ///< Evidence from the first rows.
    std::string suffix; ///< Text after each number, such as a unit or C#'s `f`.
    // Vector cells such as `(1, 2, 3)` are split into `parts` extra columns, placed after all of the file's columns.
    std::size_t parts = 0;
    std::size_t firstPart = 0;
};

/// The decisions made from the start of a log, which are then used to read the rest.
struct LogPlan {
    std::string file;
    std::vector<ColumnPlan> columns;
    std::size_t writtenColumns = 0; ///< Number of columns in the file. Later `columns` are parts of vectors.
    Clock clock;
    LogOptions chosen;
    LogOptions used; ///< Every option, as the user fixed it or the reader guessed it.
    std::vector<Diagnostic> notices;
    char decimalMark = 0; ///< For the whole file; 0 if the first rows show no mark.
    /// Decimal marks found by an earlier read of the whole file, by column key.
    std::map<std::string, char> provenMarks;

    /// Plans a column that first appears after the sampled rows.
    [[nodiscard]] ColumnPlan lateColumn(const std::string& key) const;
};

/// Decides each column's kind and decimal mark, and the clock. `named` is false if the file gives the columns no names.
void planColumns(std::vector<SampleColumn> sample, char decimalMark, const SourceLocation& header, bool named,
                 LogPlan& plan);

} // namespace shakedown
