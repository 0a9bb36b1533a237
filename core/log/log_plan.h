#pragma once

#include "core/log/cells.h"
#include "core/log/clock.h"

namespace shakedown {

/// A column of whole numbers with words among them is a set of states, if it has no more values than this.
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
    MarkEvidence marks; ///< In the first rows.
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
    LogOptions chosen;
    LogOptions used; ///< Every choice, as it was fixed or guessed.
    std::vector<Diagnostic> notices;
    char decimalMark = 0;                    ///< Of the file as a whole; 0 if its first rows show none.
    std::map<std::string, char> provenMarks; ///< By key: those that an earlier reading of the whole file found.

    /// For a column that the start did not have.
    [[nodiscard]] ColumnPlan lateColumn(const std::string& key) const;
};

/// Decides each column's kind and decimal mark, and the clock. `named` is false if the file gives the columns no names.
void planColumns(std::vector<SampleColumn> sample, char decimalMark, const SourceLocation& header, bool named,
                 LogPlan& plan);

} // namespace shakedown
