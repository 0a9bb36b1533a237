#pragma once

#include "analysis/containment/ground.h"

namespace shakedown::containment {

/// Whether a car falls into a hole, by the hole's true shape. It falls only where a circle of its width touches
/// nothing that is higher than a step below it. Such a circle always holds a point of the grid, so the answer is the
/// same however the grid lies.
class Footing {
public:
    /// The ground nearest the middle of a car that is held up.
    struct Rim {
        float y = 0;
        std::uint32_t triangle = 0;
        bool isDrivable = false; ///< If not, the car is wedged between steep faces.
    };

    explicit Footing(Ground& ground) : m_ground(ground) {}

    /// None if some circle of the car's width holds `point`, and is clear from a step below the car to its roof. The
    /// car comes on the plane through `point` with that `slope`, from `triangle`. A `share` under 1 shrinks all three
    /// sizes.
    std::optional<Rim> bridgeAt(const glm::vec3& point, glm::vec2 slope, std::uint32_t triangle, float share = 1);
    /// The same for a car that falls from `point`: the circle must be clear at all `heights` from there.
    std::optional<Rim> catchUnder(const glm::vec3& point, Range heights, std::uint32_t triangle);

    /// Whether a car at `point` has so little room at the height of its body that it could not have got there.
    bool isCramped(const glm::vec3& point);

    /// Whether `point` is on or at a patch of outside ground that is three quarters of the car's width across. A
    /// smaller one could lie between the samples.
    bool isOnWideOutside(const glm::vec3& point);

private:
    /// From above: the part of a triangle that is at the car's height.
    struct Piece {
        std::array<glm::vec2, 5> corners{};
        std::size_t count = 0;
        std::uint32_t triangle = 0;

        [[nodiscard]] glm::vec2 nearestTo(glm::vec2 point) const;
    };

    void gather(const glm::vec3& point, glm::vec2 slope, float reach, Range heights);
    [[nodiscard]] std::optional<Rim> rimAt(const glm::vec3& point, std::uint32_t triangle, float width) const;
    /// Far off if there are no pieces.
    [[nodiscard]] glm::vec2 nearestTo(glm::vec2 point) const;
    /// Whether a clear circle that holds the origin has its centre in the square of that half side.
    [[nodiscard]] bool fitsIn(glm::vec2 middle, float half, float radius) const;

    Ground& m_ground;
    std::vector<std::uint32_t> m_triangles;
    std::vector<Piece> m_pieces; ///< About the point.
};

} // namespace shakedown::containment
