#include "core/geometry/box.h"

#include <algorithm>

namespace shakedown {

bool Box::isClearOf(const std::array<glm::vec3, 3>& triangle, float gap) const {
    const glm::vec3 a = (triangle[0] - centre) * axes;
    const glm::vec3 b = (triangle[1] - centre) * axes;
    const glm::vec3 c = (triangle[2] - centre) * axes;
    const glm::vec3 grown = half + gap;
    const auto separates = [&](const glm::vec3& axis) {
        const auto [low, high] = std::minmax({glm::dot(a, axis), glm::dot(b, axis), glm::dot(c, axis)});
        return std::max(low, -high) > glm::dot(grown, glm::abs(axis));
    };
    if (separates(glm::cross(b - a, c - a)) ||
        glm::any(glm::greaterThan(glm::max(glm::min(a, glm::min(b, c)), -glm::max(a, glm::max(b, c))), grown)))
        return true;
    return std::ranges::any_of(std::array{b - a, c - b, a - c}, [&](const glm::vec3& edge) {
        return separates({0, -edge.z, edge.y}) || separates({edge.z, 0, -edge.x}) || separates({-edge.y, edge.x, 0});
    });
}

} // namespace shakedown
