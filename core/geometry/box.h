#pragma once

#include <array>
#include <glm/glm.hpp>

namespace shakedown {

/// A box that may be turned any way.
struct Box {
    glm::vec3 centre{};
    glm::mat3 axes{1}; ///< Its columns are unit vectors.
    glm::vec3 half{};

    /// Half the size of the upright box round it.
    [[nodiscard]] glm::vec3 reach() const {
        return glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
    }
    /// True only if they are over `gap` apart. Near an edge, it may be false up to 1.8 times as far off.
    [[nodiscard]] bool isClearOf(const std::array<glm::vec3, 3>& triangle, float gap) const;
};

} // namespace shakedown
