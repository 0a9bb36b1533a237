#include "core/geometry/space.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

namespace shakedown {

const Texts& upAxisNames() {
    static const Texts names{"y", "z", "x", "-y", "-z", "-x"};
    return names;
}

std::string upAxisName(UpAxis up) {
    return up == UpAxis::Guess ? "" : upAxisNames().at(static_cast<std::size_t>(up) - 1);
}

UpAxis upAxisNamed(const std::string& name) {
    const auto found = std::ranges::find(upAxisNames(), name);
    return found == upAxisNames().end() ? UpAxis::Guess : static_cast<UpAxis>(found - upAxisNames().begin() + 1);
}

std::string upAxisLabel(UpAxis up) {
    return std::array{"", "Y", "Z", "X", "−Y", "−Z", "−X"}.at(static_cast<std::size_t>(up));
}

glm::dvec3 Space::pointAt(glm::dvec2 level, double height) const {
    if (heightAxis() == 0)
        return {height, level.x, level.y};
    return heightAxis() == 1 ? glm::dvec3(level.x, height, level.y) : glm::dvec3(level, height);
}

Numbers Space::listed(const glm::vec3& point) const {
    const glm::dvec3 own = toFile(point);
    const double step = niceCeiling(0.001 / scale);
    return {snapped(own.x, step) + 0.0, snapped(own.y, step) + 0.0, snapped(own.z, step) + 0.0};
}

std::string Space::text(const glm::vec3& point) const {
    Texts numbers;
    for (const double value : listed(point))
        numbers.push_back(roundedText(snapped(value, niceCeiling(0.1 / scale)) + 0.0, 12));
    return "(" + joined(numbers, ", ") + ")";
}

} // namespace shakedown
