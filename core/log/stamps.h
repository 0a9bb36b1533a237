#pragma once

#include <optional>
#include <string>
#include <string_view>

// Times as whole numbers, read from their digits, so that no nanosecond is lost to a double.
namespace shakedown {

/// Wide enough for picoseconds since 1970.
__extension__ using Stamp = __int128;

/// The decimal number `text` times 10^`exponent`, rounded. A point and a comma both mark decimals.
std::optional<Stamp> scaledNumber(std::string_view text, int exponent);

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

Stamp powerOfTen(int exponent);

} // namespace shakedown
