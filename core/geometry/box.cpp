#include "core/geometry/box.h"

namespace shakedown {

bool Box::isClearOf(const std::array<glm::vec3, 3>& triangle, float gap) const {
    const glm::vec3 a = (triangle[0] - centre) * axes;
    const glm::vec3 b = (triangle[1] - centre) * axes;
    const glm::vec3 c = (triangle[2] - centre) * axes;
    const glm::vec3 grown = half + gap;
    if (glm::any(glm::greaterThan(glm::max(glm::min(a, glm::min(b, c)), -glm::max(a, glm::max(b, c))), grown)))
        return true;
    const glm::vec3 normal = glm::cross(b - a, c - a);
    const auto rolled = [](const glm::vec3& v) { return glm::vec3(v.y, v.z, v.x); };
    // Tests three separating axes at once: the cross products of one triangle edge with each axis of the box.
    const auto partedAcross = [&](const glm::vec3& from, const glm::vec3& to, const glm::vec3& third) {
        const glm::vec3 edge = to - from;
        const glm::vec3 onEdge = from * rolled(edge) - rolled(from) * edge;
        const glm::vec3 onThird = third * rolled(edge) - rolled(third) * edge;
        return glm::any(glm::greaterThan(glm::max(glm::min(onEdge, onThird), -glm::max(onEdge, onThird)),
                                         grown * glm::abs(rolled(edge)) + rolled(grown) * glm::abs(edge)));
    };
    return std::abs(glm::dot(a, normal)) > glm::dot(grown, glm::abs(normal)) || partedAcross(a, b, c) ||
           partedAcross(b, c, a) || partedAcross(c, a, b);
}

} // namespace shakedown
