#pragma once

#include <array>
#include <functional>
#include <glm/glm.hpp>

namespace shakedown {

using TriangleVisitor = std::function<void(const std::array<glm::vec3, 3>& corners)>;
/// Visits the triangles that may lie in the box from `low` to `high`. Their order does not depend on the box.
using TriangleSource = std::function<void(const glm::vec3& low, const glm::vec3& high, const TriangleVisitor& visit)>;

} // namespace shakedown
