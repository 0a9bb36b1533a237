#pragma once

#include "analysis/containment/outline.h"

namespace shakedown::containment {

/// A vertical quad of the seal. It faces the side of `from` → `to` where `crossOf` is positive.
struct Panel {
    enum class Step { Ribbon, Fence, Barrier, Garage };

    Step step = Step::Ribbon;
    Segment line;
    std::array<float, 2> bottoms{};
    std::array<float, 2> tops{};
    bool facesBothWays = false; ///< Set if a car may get behind the panel.
};

/// Name of the mesh node that holds this kind of panel.
std::string nameOf(Panel::Step step);

/// A ribbon (a double wall) along each of the enclosure's outlines.
std::vector<Panel> ribbonsRound(const Enclosure& enclosure, const SealRules& rules);
constexpr float escapeMargin = 4; ///< Height wanted for a ribbon above the middle of an escaped car, in metres.
/// Extends the ribbons near `escape`, where a car got out, to cover that point, but not through a level above.
void holdEscape(const Enclosure& enclosure, const glm::vec3& escape, std::vector<Panel>& ribbons);
/// Walls behind the fences, on the barriers and round the garages that a car can come near.
std::vector<Panel> reinforcementsOf(const Audit& audit, const Enclosure& enclosure, const SealRules& rules);

/// A mesh of the panels, with one part for each `Panel::Step`, under `sealNode`.
TriangleMesh meshOf(const std::vector<Panel>& panels, const Space& space);

/// The lowest `ceilingOver` along `line`.
float ceilingAlong(const Enclosure& enclosure, const Segment& line, float base);
/// The height that a wall on `base` at `point` must stay under, so as not to come up through a level of the enclosure.
float ceilingOver(const Enclosure& enclosure, glm::vec2 point, float base);

} // namespace shakedown::containment
