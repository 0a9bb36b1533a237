#include "core/tuning/units.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <map>
#include <numbers>

namespace shakedown {

std::optional<double> unitFactor(std::string_view from, std::string_view to) {
    constexpr double degree = std::numbers::pi / 180;
    // Each unit, with its base unit and its size in that.
    static const std::map<std::string_view, std::pair<std::string_view, double>> units{{"m", {"m", 1}},
                                                                                       {"km", {"m", 1000}},
                                                                                       {"cm", {"m", 0.01}},
                                                                                       {"mm", {"m", 0.001}},
                                                                                       {"s", {"s", 1}},
                                                                                       {"ms", {"s", 0.001}},
                                                                                       {"min", {"s", 60}},
                                                                                       {"m/s", {"m/s", 1}},
                                                                                       {"km/h", {"m/s", 1 / 3.6}},
                                                                                       {"kph", {"m/s", 1 / 3.6}},
                                                                                       {"mph", {"m/s", 0.44704}},
                                                                                       {"m/s²", {"m/s²", 1}},
                                                                                       {"m/s2", {"m/s²", 1}},
                                                                                       {"m/s^2", {"m/s²", 1}},
                                                                                       {"rad", {"rad", 1}},
                                                                                       {"°", {"rad", degree}},
                                                                                       {"deg", {"rad", degree}},
                                                                                       {"rad/s", {"rad/s", 1}},
                                                                                       {"°/s", {"rad/s", degree}},
                                                                                       {"deg/s", {"rad/s", degree}},
                                                                                       {"m/m", {"m/m", 1}},
                                                                                       {"%", {"m/m", 0.01}}};
    if (from == to)
        return 1;
    if (!units.contains(from) || !units.contains(to) || units.at(from).first != units.at(to).first)
        return std::nullopt;
    return units.at(from).second / units.at(to).second;
}

bool isSameUnit(const std::string& a, const std::string& b) {
    return unitFactor(lowered(a), lowered(b)) == 1;
}

std::optional<double> quantityIn(std::string_view text, std::string_view unit) {
    constexpr std::string_view minusSign = "−";
    const std::string plain =
        text.starts_with(minusSign) ? "-" + std::string(text.substr(minusSign.size())) : std::string(text);
    const std::size_t end = std::min(plain.find_first_not_of("+-.0123456789eE"), plain.size());
    const std::string_view given = trimmed(std::string_view(plain).substr(end));
    const std::optional<double> number = parseNumber(plain.substr(0, end));
    const std::optional<double> factor = given.empty() ? 1 : unitFactor(given, unit);
    if (!number || !factor)
        return std::nullopt;
    return *factor == 1 ? *number : withoutNoise(*number * *factor);
}

} // namespace shakedown
