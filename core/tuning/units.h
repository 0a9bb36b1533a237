#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shakedown {

/// What a number in the unit `from` is multiplied by to be in the unit `to`. None if they measure different things, or
/// if they differ and either is unknown.
std::optional<double> unitFactor(std::string_view from, std::string_view to);

/// Whether two spellings, such as `km/h` and `KPH`, name one unit.
bool isSameUnit(const std::string& a, const std::string& b);

/// Reads a number with an optional unit, such as `-1.5%` or `90 km/h`, and gives it in `unit`.
std::optional<double> quantityIn(std::string_view text, std::string_view unit);

} // namespace shakedown
