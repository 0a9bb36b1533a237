#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

// Numbers as text. None of this depends on the locale.
namespace shakedown {

/// A gap in a column, or a value that is not known.
constexpr double missing = std::numeric_limits<double>::quiet_NaN();
constexpr double unbounded = std::numeric_limits<double>::infinity();

inline double finiteOrMissing(double value) {
    return std::isfinite(value) ? value : missing;
}

/// Parses all of `text` as a finite decimal number; none if it is anything else.
std::optional<double> parseNumber(std::string_view text, char decimalMark = '.');
/// The shortest text that reads back as exactly `value`.
std::string exactText(double value);
/// As `exactText`, always with an exponent: `2e-3`.
std::string exponentText(double value);
/// Formats for display: about `digits` significant digits, no trailing zeros, and a dash for a missing value.
std::string roundedText(double value, int digits = 4);
std::string fixedText(double value, int decimals);

/// Rounds away the floating-point error (noise) in the last bits of `value`: 0.1 + 0.2 gives 0.3.
double withoutNoise(double value);
/// `a + b` without floating-point error, even where they nearly cancel: 0.3 − 0.299 gives 0.001.
double decimalSum(double a, double b);
/// Rounds `value` to the nearest multiple of `step`, without floating-point error.
double snapped(double value, double step);
/// Rounds `value`, which must be positive, up to 1, 2 or 5 times a power of ten.
double niceCeiling(double value);

} // namespace shakedown
