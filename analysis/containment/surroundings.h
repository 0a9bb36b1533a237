#pragma once

#include "analysis/containment/ground.h"

namespace shakedown::containment {

/// The walls that a car meets around one sample, by their true geometry. The grid only says where to look, so a gap
/// holds or leaks by its own width, however it lies.
class Surroundings {
public:
    /// What a move to the next cell runs into.
    struct Hit {
        float share = 0; ///< Of the way.
        bool facesAway = false;
        std::uint32_t triangle = 0;
    };

    explicit Surroundings(Ground& ground) : m_ground(ground) {}

    /// Unless it `wantsAll`, there are no obstacles where none is near enough to narrow a move.
    void moveTo(SampleId id, bool wantsAll = false);

    /// From above, at the height of the car's body, and without steps.
    [[nodiscard]] const std::vector<Segment>& obstacles() const { return m_obstacles; }
    /// m to the nearest of them.
    [[nodiscard]] float clearance() const { return m_clearance; }
    /// The place nearest `near` where the car's centre fits, if there is one close by.
    [[nodiscard]] std::optional<glm::vec2> roomForCentre(glm::vec2 near) const;
    /// On the way to the next cell, where the car would be at height `y`.
    std::optional<Hit> wallToward(int heading, float y);
    /// m between the two nearest obstacles that the way to the next cell passes between; no more than the car's width.
    float gapToward(int heading);

private:
    [[nodiscard]] std::optional<Segment> bodySliceOf(const Wall& wall) const;
    /// Whether there is ground on top of it at `point`, and that is no more than a step up.
    bool isStep(const Wall& wall, glm::vec2 point);
    void keepNearestInEachDirection();
    void findGaps();

    Ground& m_ground;
    glm::vec3 m_at{};
    glm::vec2 m_slope{};
    float m_clearance = 0;
    std::vector<std::pair<const Wall*, float>> m_walls; ///< Those within a move, and no further off than this.
    std::vector<const Wall*> m_inSight;
    std::vector<Segment> m_obstacles;
    std::vector<Segment> m_gaps; ///< The shortest ways between obstacles, where those are too narrow.
    std::vector<std::pair<std::size_t, std::size_t>> m_closePairs;
    std::vector<glm::vec2> m_nearest;
    glm::vec2 m_towardWall{};
    float m_openDepth = 0; ///< m that way, before the first of any obstacle.
    bool m_gapsFound = false;
};

} // namespace shakedown::containment
