#pragma once

#include "core/base/value.h"

#include <string_view>

// The names and units of columns.
namespace shakedown {

struct Heading {
    std::string name;
    std::string unit;
    std::string meaning;
};

/// Splits a header cell into name and bracketed unit: `speed (km/h)`, `Time [ms]`. `q[0]` and `sin(x)` are not split.
Heading headingOf(std::string_view cell);
/// As `headingOf`, but where only the brackets tell two names apart, as in `load (left)`, they stay in the name.
std::vector<Heading> headingsOf(const Texts& cells);

/// The unit in a cell of a units row, without brackets. Empty for a sign that means no unit, such as `-`.
std::string bareUnit(std::string_view cell);
/// Whether `text` is a unit in common use.
bool isKnownUnit(std::string_view text);
/// Metres in one `unit`, the lower-case name of a unit of length; none for any other text.
std::optional<double> metresInUnitNamed(const std::string& unit);
/// Compares two units, ignoring case and a plural `s`.
bool isSameUnit(std::string_view a, std::string_view b);
/// Whether `cell` is in brackets, is a known unit, or is `-`.
bool looksLikeUnit(std::string_view cell);

/// Splits a name into lower-case words: `simTime_ms` gives `sim`, `time` and `ms`.
Texts wordsOfName(std::string_view name);

} // namespace shakedown
