#pragma once

#include "core/base/diagnostic.h"
#include "core/log/dates.h"
#include "core/log/headings.h"
#include "core/log/log_options.h"

namespace shakedown {

/// The first cells of one column, as text, used to guess how to read it.
struct SampleColumn {
    std::string key; ///< Unique among the file's columns.
    Heading heading;
    Texts cells;
    bool mayBeTime = true;
};

/// Where a log's time comes from.
struct Clock {
    enum class Form { Rows, Frames, Number, TimeOfDay, Date };

    Form form = Form::Rows;
    std::string key;     ///< Key of the time column; empty for `Rows`.
    std::string dateKey; ///< Key of a second column that holds the date, or the whole seconds.
    std::string name;
    std::string unit;          ///< A value of the `time_unit` option.
    int exponent = 9;          ///< A tick is 10^−exponent of a second, or of a frame.
    double frameRate = 60;     ///< Frames per second, for `Rows` and `Frames`.
    char decimalMark = '.';    ///< Used only to recognise the thousands separator.
    double usualStep = 0;      ///< Median step between rows, in `unit`.
    int wrapsAfter = 86'400;   ///< Seconds until a time of day wraps to 0: one hour if it has no hours.
    bool staysChannel = false; ///< The time column is also kept as a channel.

    [[nodiscard]] double ticksPerSecond() const;
    /// True if the column's name or format shows that it is the time, and not merely the first column that rises.
    [[nodiscard]] bool isCertain() const { return form == Form::Frames || (form != Form::Rows && !staysChannel); }
    /// The time in `cell`, in ticks. None if the cell holds no time.
    [[nodiscard]] std::optional<Stamp> stampOf(std::string_view cell) const;
    /// Whether `cell` is a valid date only with the day and the month swapped.
    [[nodiscard]] bool fitsOtherOrder(std::string_view cell) const;
    /// Like `stampOf`, for a cell of the `dateKey` column.
    [[nodiscard]] std::optional<Stamp> dayOf(std::string_view cell) const;

    // Derived once from `unit`, for `stampOf`.
    int unitExponent = 0;
    int unitFactor = 1;
    bool countsSheetDays = false; ///< Days since 30 December 1899, as a spreadsheet holds a date.
    DateOrder order = DateOrder::DayFirst;
    bool orderIsGuessed = false; ///< Neither its first dates nor the user say which number is the day.
};

/// Whether `name` is a usual name for a time column, such as `t`, `Time` or `timestamp_us`.
bool isTimeName(std::string_view name);

/// Finds the time column and its unit, unless `chosen` fixes them. Adds each guess to `notices`.
Clock findClock(const std::vector<SampleColumn>& columns, char decimalMark, const LogOptions& chosen,
                const SourceLocation& header, bool named, std::vector<Diagnostic>& notices);

} // namespace shakedown
