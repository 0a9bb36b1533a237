#include "core/base/numbers.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace shakedown {
namespace {

template <class... Format>
std::string charsOf(double value, Format... format) {
    std::array<char, 400> buffer; // The largest double has 309 digits.
    const auto end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr;
    return {buffer.data(), end};
}

bool readsWellWithoutExponent(double value) {
    return value == 0 || (std::abs(value) >= 1e-9 && std::abs(value) < 1e21);
}

} // namespace

std::optional<double> parseNumber(std::string_view text, char decimalMark) {
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double value = 0;
    const char* end = text.data() + text.size();
    const fast_float::parse_options options(fast_float::chars_format::general, decimalMark);
    const auto result = fast_float::from_chars_advanced(text.data(), end, value, options);
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::string exactText(double value) {
    return readsWellWithoutExponent(value) ? charsOf(value, std::chars_format::fixed) : exponentText(value);
}

std::string exponentText(double value) {
    std::string text = charsOf(value, std::chars_format::scientific);
    const auto exponent = text.find('e');
    if (exponent != std::string::npos && text[exponent + 2] == '0')
        text.erase(exponent + 2, 1);
    return text;
}

std::string roundedText(double value, int digits) {
    if (std::isnan(value))
        return "–";
    if (value == 0)
        return "0";
    if (std::abs(value) < 1e-5 || std::abs(value) >= 1e15)
        return charsOf(value, std::chars_format::general, digits);
    const int wholeDigits = static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1;
    std::string text = fixedText(value, std::max(0, digits - wholeDigits));
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.')
            text.pop_back();
    }
    return text;
}

std::string fixedText(double value, int decimals) {
    if (std::isnan(value))
        return "–";
    const std::string text = charsOf(value, std::chars_format::fixed, decimals);
    return text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos ? text.substr(1) : text;
}

double withoutNoise(double value) {
    // Adding 0 turns −0 into 0.
    return parseNumber(charsOf(value, std::chars_format::scientific, 13)).value_or(value) + 0.0;
}

double decimalSum(double a, double b) {
    const double larger = std::max(std::abs(a), std::abs(b));
    return larger == 0 ? 0 : snapped(a + b, std::pow(10.0, std::floor(std::log10(larger)) - 12));
}

double snapped(double value, double step) {
    return withoutNoise(std::round(value / step) * step);
}

double niceCeiling(double value) {
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    for (const double factor : {1.0, 2.0, 5.0})
        if (withoutNoise(factor * power) >= withoutNoise(value))
            return withoutNoise(factor * power);
    return withoutNoise(10 * power);
}

} // namespace shakedown
