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

Stamp powerOfTen(int exponent);

} // namespace shakedown
