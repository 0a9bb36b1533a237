#pragma once

#include "analysis/containment/regions.h"

namespace shakedown::containment {

/// The fields that leaks and traps share.
struct Fault {
    glm::vec3 at{};
    std::vector<glm::vec3> route;               ///< From the start. Only the first 100 faults have a route.
    std::vector<std::array<glm::vec3, 2>> edge; ///< The segments that a car crosses to get there.
    std::size_t part = 0;                       ///< Index of the mesh part that the fault is on.
    std::size_t leader = 0; ///< Index of the first fault of this one's group; its own index if it is ungrouped.
};

/// One opening through which a car can leave the track.
struct Leak : Fault {
    enum class Onto { Void, Outside, Garage, OpenGround };

    double width = 0; ///< In metres: between the walls, or at the widest point if there are no walls.
    Onto onto = Onto::Void;
    std::vector<glm::vec3> crossings;
};

struct Trap : Fault {
    double area = 0; ///< m² of room for the car's centre.
};

/// A stretch of wall whose triangles face away from the track.
struct BackwardWall {
    glm::vec3 at{};
    double length = 0; ///< m, from end to end.
    std::size_t part = 0;
    std::vector<glm::vec3> points;
};

/// In `leaks` and `traps`, ungrouped faults and group leaders come first, nearest to the start first; the other group
/// members follow. `backwardWalls` has the longest first.
struct Faults {
    std::vector<Leak> leaks;
    std::vector<Trap> traps;
    std::vector<BackwardWall> backwardWalls;
};

Faults faultsOf(Reach& reach, const Regions& regions);

} // namespace shakedown::containment
