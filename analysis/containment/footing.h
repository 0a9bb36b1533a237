#pragma once

#include "analysis/containment/ground.h"

namespace shakedown::containment {

/// Decides from a hole's true shape whether a car falls in. The car falls only where a circle of its width touches
/// nothing higher than one step below the car. Such a circle always contains a grid point, so the answer does not
/// depend on how the grid is aligned.
class Footing {
public:
    /// The supporting ground nearest to the middle of a car that is over a hole.
    struct Rim {
        float y = 0;
        std::uint32_t triangle = 0;
        bool isDrivable = false; ///< If not, the car is wedged between steep faces.
    };

    explicit Footing(Ground& ground) : m_ground(ground) {}

    /// The rim that holds up a car at `point`. None if some circle of the car's width contains `point`, and is clear
    /// from a step below the car to its roof. The car arrives from `triangle`, on the plane through `point` with
    /// `slope`. A `share` under 1 shrinks the width, the step and the roof height.
    std::optional<Rim> bridgeAt(const glm::vec3& point, glm::vec2 slope, std::uint32_t triangle, float share = 1);
    /// Like `bridgeAt`, for a car that falls from `point`: the circle must be clear at all `heights`, relative to it.
    std::optional<Rim> catchUnder(const glm::vec3& point, Range heights, std::uint32_t triangle);

    /// Whether a car at `point` has so little room at the height of its body that it could not have got there.
    bool isCramped(const glm::vec3& point);

    /// Whether `point` is on or beside a patch of outside ground at least three quarters of the car's width across. A
    /// smaller patch could lie between the samples.
    bool isOnWideOutside(const glm::vec3& point);

private:
    /// The part of a triangle that is at the car's height, seen from above.
    struct Piece {
        std::array<glm::vec2, 5> corners{};
        std::size_t count = 0;
        std::uint32_t triangle = 0;

        [[nodiscard]] glm::vec2 nearestTo(glm::vec2 point) const;
    };

    void gather(const glm::vec3& point, glm::vec2 slope, float reach, Range heights);
    [[nodiscard]] std::optional<Rim> rimAt(const glm::vec3& point, std::uint32_t triangle, float width) const;
    /// The nearest point on any piece; a very distant point if there are no pieces.
    [[nodiscard]] glm::vec2 nearestTo(glm::vec2 point) const;
    /// Whether some clear circle contains the origin, and has its centre within `half` of `middle` on both axes.
    [[nodiscard]] bool fitsIn(glm::vec2 middle, float half, float radius) const;

    Ground& m_ground;
    std::vector<std::uint32_t> m_triangles;
    std::vector<Piece> m_pieces; ///< In coordinates relative to the point given to `gather`.
};

} // namespace shakedown::containment
