#pragma once

#include "analysis/containment/regions.h"

namespace shakedown::containment {

/// What a leak and a trap both have.
struct Fault {
    glm::vec3 at{};
    std::vector<glm::vec3> route;               ///< From the start; only the first hundred have one.
    std::vector<std::array<glm::vec3, 2>> edge; ///< That a car crosses to get there.
    std::size_t part = 0;                       ///< Of the mesh, that it is on.
    std::size_t leader = 0; ///< The index of the first of its group; its own if it is that, or is in no group.
};

/// One opening.
struct Leak : Fault {
    enum class Onto { Void, Outside, Garage, OpenGround };

    double width = 0; ///< m between its walls, or else across it at its widest.
    Onto onto = Onto::Void;
    std::vector<glm::vec3> crossings;
};

struct Trap : Fault {
    double area = 0; ///< m², of the car's centre.
};

/// A stretch of wall that shows the track only its back.
struct BackwardWall {
    glm::vec3 at{};
    double length = 0; ///< m, from end to end.
    std::size_t part = 0;
    std::vector<glm::vec3> points;
};

/// Leaks and traps have those first that stand alone or lead a group, by how soon a car reaches them, and then the
/// other members of each group. Walls have the longest first.
struct Faults {
    std::vector<Leak> leaks;
    std::vector<Trap> traps;
    std::vector<BackwardWall> backwardWalls;
};

Faults faultsOf(Reach& reach, const Regions& regions);

} // namespace shakedown::containment
