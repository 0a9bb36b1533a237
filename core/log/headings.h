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

/// Takes a unit out of its brackets: `speed (km/h)`, `Time [ms]`. `q[0]` and `sin(x)` are names whole.
Heading headingOf(std::string_view cell);
/// As `headingOf`, but where only the brackets tell two names apart, as in `load (left)`, they stay in the name.
std::vector<Heading> headingsOf(const Texts& cells);

/// A cell of a row of units, without any brackets. Empty for the signs of no unit, such as `-`.
std::string bareUnit(std::string_view cell);
/// In common use.
bool isKnownUnit(std::string_view text);
/// Of a unit of length, in lower case; none for any other text.
std::optional<double> metresInUnitNamed(const std::string& unit);
/// But for case and a plural.
bool isSameUnit(std::string_view a, std::string_view b);
/// Bracketed, or a known unit.
bool looksLikeUnit(std::string_view cell);

/// In lower case: `simTime_ms` gives `sim`, `time` and `ms`.
Texts wordsOfName(std::string_view name);

} // namespace shakedown
