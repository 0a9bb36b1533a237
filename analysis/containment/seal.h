#pragma once

#include "analysis/containment/outline.h"

namespace shakedown::containment {

/// An upright sheet, which faces the side of `from` → `to` where `crossOf` is positive.
struct Panel {
    enum class Step { Ribbon, Fence, Barrier, Garage };

    Step step = Step::Ribbon;
    Segment line;
    std::array<float, 2> bottoms{};
    std::array<float, 2> tops{};
    bool facesBothWays = false; ///< A car may get behind it.
};

/// The name of its node.
std::string nameOf(Panel::Step step);

/// A double wall along each of its outlines.
std::vector<Panel> ribbonsRound(const Enclosure& enclosure, const SealRules& rules);
constexpr float escapeMargin = 4; ///< m of ribbon that is wanted over the middle of a car that got out.
/// Makes the ribbons near the point where a car left reach past it, but not through a level above.
void holdEscape(const Enclosure& enclosure, const glm::vec3& escape, std::vector<Panel>& ribbons);
/// Walls behind the fences, on the barriers and round the garages that a car can come near.
std::vector<Panel> reinforcementsOf(const Audit& audit, const Enclosure& enclosure, const SealRules& rules);

/// With a part for each step, under `sealNode`.
TriangleMesh meshOf(const std::vector<Panel>& panels, const Space& space);

/// The least of the next along a line.
float ceilingAlong(const Enclosure& enclosure, const Segment& line, float base);
/// The height that a wall on `base` at `point` must stay under, so as not to come up through a level of the enclosure.
float ceilingOver(const Enclosure& enclosure, glm::vec2 point, float base);

} // namespace shakedown::containment
