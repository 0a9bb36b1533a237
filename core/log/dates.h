// Dates and times of day as stamps. Howard Hinnant's date library reads and writes them.
#pragma once

#include "core/log/stamps.h"

namespace shakedown {

enum class DateOrder { DayFirst, MonthFirst };

constexpr DateOrder otherOrder(DateOrder order) {
    return order == DateOrder::DayFirst ? DateOrder::MonthFirst : DateOrder::DayFirst;
}

/// `13:45:10.25`, `1:34 PM`, or minutes and seconds as `01:02.8`; in units of 10^−`exponent` s.
std::optional<Stamp> clockStamp(std::string_view text, int exponent);
/// A date, with or without a time and a zone, since 1970. `order` decides `03/04/2024`; a date that starts with its
/// year, or has its month in letters, needs none.
std::optional<Stamp> dateStamp(std::string_view text, DateOrder order, int exponent);

/// `2024-12-15 13:34:00.25`, or only the time of day.
std::string stampText(Stamp stamp, int exponent, bool withDate);

} // namespace shakedown
