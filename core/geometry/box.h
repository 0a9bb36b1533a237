#pragma once

#include <array>
#include <glm/glm.hpp>

namespace shakedown {

/// An oriented box.
struct Box {
    glm::vec3 centre{};
    glm::mat3 axes{1}; ///< The box's axes, as unit column vectors.
    glm::vec3 half{};

    /// Half extents of the box's axis-aligned bounding box.
    [[nodiscard]] glm::vec3 reach() const {
        return glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
    }
    /// True only if the box and triangle are over `gap` apart. Near an edge, it may be false up to 1.8 times `gap`.
    [[nodiscard]] bool isClearOf(const std::array<glm::vec3, 3>& triangle, float gap) const;
};

} // namespace shakedown
