// Dates and times of day as stamps. Howard Hinnant's date library reads and writes them.
#pragma once

#include "core/log/stamps.h"

namespace shakedown {

enum class DateOrder { DayFirst, MonthFirst };

constexpr DateOrder otherOrder(DateOrder order) {
    return order == DateOrder::DayFirst ? DateOrder::MonthFirst : DateOrder::DayFirst;
}

/// Parses a time of day (`13:45:10.25`, `1:34 PM`) or minutes and seconds (`01:02.8`), in units of 10^−`exponent` s.
std::optional<Stamp> clockStamp(std::string_view text, int exponent);
/// Parses a date, with optional time and zone, in units of 10^−`exponent` s since 1970. `order` says how to read
/// `03/04/2024`; it is not used for a date that starts with its year or has its month in letters.
std::optional<Stamp> dateStamp(std::string_view text, DateOrder order, int exponent);

/// Formats `stamp` as `2024-12-15 13:34:00.25`, or only the time of day unless `withDate`.
std::string stampText(Stamp stamp, int exponent, bool withDate);

} // namespace shakedown
