#pragma once

#include "core/base/diagnostic.h"
#include "core/log/dates.h"
#include "core/log/headings.h"
#include "core/log/log_options.h"

namespace shakedown {

/// The start of one column, as text, to guess from.
struct SampleColumn {
    std::string key; ///< Tells it from every other column of the file.
    Heading heading;
    Texts cells;
    bool mayBeTime = true;
};

/// Where a log's time comes from.
struct Clock {
    enum class Form { Rows, Frames, Number, TimeOfDay, Date };

    Form form = Form::Rows;
    std::string key;     ///< Of its column; empty for `Rows`.
    std::string dateKey; ///< Of a second column that holds the day, or the whole seconds.
    std::string name;
    std::string unit;          ///< As `time_unit` spells it.
    int exponent = 9;          ///< A tick is 10^−exponent of a second, or of a frame.
    double frameRate = 60;     ///< For `Rows` and `Frames`.
    char decimalMark = '.';    ///< Only to know the mark that groups digits.
    double usualStep = 0;      ///< In its own unit.
    int wrapsAfter = 86'400;   ///< s; a time of day with no hours starts again each hour.
    bool staysChannel = false; ///< Its column is a channel as well.

    [[nodiscard]] double ticksPerSecond() const;
    /// A column says that it is the time, by its name or its form, and is not merely the first that rises.
    [[nodiscard]] bool isCertain() const { return form == Form::Frames || (form != Form::Rows && !staysChannel); }
    /// In ticks. None for a cell that holds no time.
    [[nodiscard]] std::optional<Stamp> stampOf(std::string_view cell) const;
    /// Whether a cell that holds no date would hold one with the day and the month swapped.
    [[nodiscard]] bool fitsOtherOrder(std::string_view cell) const;
    /// The same for the cell under `dateKey`.
    [[nodiscard]] std::optional<Stamp> dayOf(std::string_view cell) const;

    // What `stampOf` needs of `unit`, worked out once.
    int unitExponent = 0;
    int unitFactor = 1;
    bool countsSheetDays = false; ///< Days since 30 December 1899, as a spreadsheet holds a date.
    DateOrder order = DateOrder::DayFirst;
    bool orderIsGuessed = false; ///< Neither its first dates nor the user say which number is the day.
};

/// `t`, `Time`, `timestamp_us` and the like.
bool isTimeName(std::string_view name);

/// Finds the time column and its unit, but for what is `chosen`, and says what it guessed.
Clock findClock(const std::vector<SampleColumn>& columns, char decimalMark, const LogOptions& chosen,
                const SourceLocation& header, bool named, std::vector<Diagnostic>& notices);

} // namespace shakedown
