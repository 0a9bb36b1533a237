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
};

/// All that was decided from the start of a log, and that the rest is read by.
struct LogPlan {
    std::string file;
    std::vector<ColumnPlan> columns;
    Clock clock;
    Reading chosen;
    Reading used; ///< Every choice, as it was fixed or guessed.
    std::vector<Diagnostic> notices;

    /// For a column that the start did not have.
    [[nodiscard]] ColumnPlan lateColumn(const std::string& key) const;
};

/// Decides each column's kind and decimal mark, and the clock. `named` is false if the file gives the columns no names.
void planColumns(const std::vector<SampleColumn>& sample, char decimalMark, const Place& header, bool named,
                 LogPlan& plan);

} // namespace shakedown
