#include "core/log/stamps.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace shakedown {
namespace {

constexpr int widestStamp = 36; // Digits.

/// Parses an exponent such as `e-3`. Returns 0 for empty text, and none for anything else.
std::optional<int> writtenExponent(std::string_view text) {
    if (text.empty())
        return 0;
    const auto power =
        text.size() <= 5 && (text[0] == 'e' || text[0] == 'E') ? parseNumber(text.substr(1)) : std::nullopt;
    return power && text.find_first_of(".eE", 1) == std::string_view::npos ? std::optional(static_cast<int>(*power))
                                                                           : std::nullopt;
}

} // namespace

Stamp powerOfTen(int exponent) {
    static constexpr auto powers = [] {
        std::array<Stamp, widestStamp + 1> all{1};
        for (std::size_t i = 1; i < all.size(); ++i)
            all[i] = all[i - 1] * 10;
        return all;
    }();
    return powers.at(static_cast<std::size_t>(exponent));
}

std::optional<Stamp> scaledNumber(std::string_view text, int exponent) {
    const bool negative = text.starts_with('-');
    std::size_t at = negative || text.starts_with('+') ? 1 : 0;
    Stamp number = 0;
    int digits = 0;
    bool any = false;
    for (bool inFraction = false; at < text.size(); ++at) {
        if (isDigit(text[at])) {
            const bool fits = digits < widestStamp - 6;
            number = fits ? number * 10 + (text[at] - '0') : number;
            digits += static_cast<int>(number != 0 && fits);
            exponent += static_cast<int>(!fits) - static_cast<int>(inFraction);
            any = true;
        } else if ((text[at] != '.' && text[at] != ',') || std::exchange(inFraction, true)) {
            break;
        }
    }
    const std::optional<int> power = writtenExponent(text.substr(at));
    exponent += power.value_or(0);
    if (!any || !power || (number != 0 && digits + exponent > widestStamp - 6))
        return std::nullopt;
    if (number == 0 || exponent < -widestStamp)
        return 0;
    number =
        exponent >= 0 ? number * powerOfTen(exponent) : (number + powerOfTen(-exponent) / 2) / powerOfTen(-exponent);
    return negative ? -number : number;
}

} // namespace shakedown
