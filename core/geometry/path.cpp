#include "core/geometry/path.h"

#include <algorithm>

namespace shakedown {
namespace {

glm::vec3 levelDirection(glm::vec3 step) {
    step.y = 0;
    return glm::length(step) > 1e-6F ? glm::normalize(step) : glm::vec3(1, 0, 0);
}

} // namespace

Path::Frame Path::at(double distance) const {
    const std::size_t last = points.size() - 1;
    const double inside = std::clamp(distance, 0.0, length());
    const std::size_t i = std::min(static_cast<std::size_t>(inside / spacing), last - 1);
    const auto t = static_cast<float>(inside / spacing - static_cast<double>(i));
    const auto tangent = [&](std::size_t at) {
        const std::size_t before = at == 0 ? 0 : at - 1;
        const std::size_t after = std::min(at + 1, last);
        return (points[after] - points[before]) / static_cast<float>(after - before);
    };
    // A cubic through the samples, so that what follows the path does not jolt at each one.
    const glm::vec3 chord = points[i + 1] - points[i];
    const glm::vec3 bend = (1 - t) * (tangent(i) - chord) - t * (tangent(i + 1) - chord);
    const glm::vec3 forward = levelDirection(glm::mix(tangent(i), tangent(i + 1), t));
    const glm::vec3 position = points[i] + t * chord + t * (1 - t) * bend;
    return {position + forward * static_cast<float>(distance - inside), forward, {-forward.z, 0, forward.x}};
}

} // namespace shakedown
