#pragma once

#include "analysis/containment/ground.h"

namespace shakedown::containment {

/// The walls that a car meets around one sample, by their true geometry. The grid only says where to look, so only a
/// gap's width decides whether it leaks, and not its alignment with the grid.
class Surroundings {
public:
    /// What a move to the next cell runs into.
    struct Hit {
        float share = 0; ///< Fraction of the move made before the hit.
        bool facesAway = false;
        std::uint32_t triangle = 0;
    };

    explicit Surroundings(Ground& ground) : m_ground(ground) {}

    /// Gathers the walls around a sample. Unless `wantsAll`, lists no obstacles if none is near enough to limit a move.
    void moveTo(SampleId id, bool wantsAll = false);

    /// The walls at the height of the car's body, seen from above. Steps that the car can climb are left out.
    [[nodiscard]] const std::vector<Segment>& obstacles() const { return m_obstacles; }
    /// Distance to the nearest obstacle, in metres.
    [[nodiscard]] float clearance() const { return m_clearance; }
    /// The place nearest `near` where the car's centre fits, if there is one close by.
    [[nodiscard]] std::optional<glm::vec2> roomForCentre(glm::vec2 near) const;
    /// The first wall hit on the way to the next cell, where the car would be at height `y`.
    std::optional<Hit> wallToward(int heading, float y);
    /// Width in metres of the narrowest gap between obstacles on the way to the next cell; at most the car's width.
    float gapToward(int heading);

private:
    [[nodiscard]] std::optional<Segment> bodySliceOf(const Wall& wall) const;
    /// Whether `wall` has ground on top at `point`, no more than a step up.
    bool isStep(const Wall& wall, glm::vec2 point);
    void keepNearestInEachDirection();
    void findGaps();

    Ground& m_ground;
    glm::vec3 m_at{};
    glm::vec2 m_slope{};
    float m_clearance = 0;
    std::vector<std::pair<const Wall*, float>> m_walls; ///< Walls within a move, each with its least distance.
    std::vector<const Wall*> m_inSight;
    std::vector<Segment> m_obstacles;
    std::vector<Segment> m_gaps; ///< The shortest segments between obstacles, where too narrow for the car.
    std::vector<std::pair<std::size_t, std::size_t>> m_closePairs;
    std::vector<glm::vec2> m_nearest;
    glm::vec2 m_towardWall{};
    float m_openDepth = 0; ///< Distance along `m_towardWall` before any obstacle begins, in metres.
    bool m_gapsFound = false;
};

} // namespace shakedown::containment
