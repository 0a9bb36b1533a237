#pragma once

#include <array>
#include <functional>
#include <glm/glm.hpp>

namespace shakedown {

using TriangleVisitor = std::function<void(const std::array<glm::vec3, 3>& corners)>;
/// Gives the triangles that may lie in a box, in the same order whatever the box.
using TriangleSource = std::function<void(const glm::vec3& low, const glm::vec3& high, const TriangleVisitor& visit)>;

} // namespace shakedown
