#pragma once

#include "analysis/containment/regions.h"

namespace shakedown::containment {

/// One opening.
struct Leak {
    enum class Onto { Void, Outside, Garage, OpenGround };

    glm::vec3 at{};
    double width = 0; ///< m between its walls, or else across it at its widest.
    Onto onto = Onto::Void;
    std::vector<glm::vec3> crossings;
    std::vector<glm::vec3> route; ///< From the start; only the first hundred have one.
};

struct Trap {
    glm::vec3 at{};
    double area = 0; ///< m², of the car's centre.
    std::vector<glm::vec3> route;
};

/// A stretch of wall that shows the track only its back.
struct BackwardWall {
    glm::vec3 at{};
    double length = 0; ///< m, from end to end.
    std::size_t part = 0;
    std::vector<glm::vec3> points;
};

/// Each list has the largest first.
struct Faults {
    std::vector<Leak> leaks;
    std::vector<Trap> traps;
    std::vector<BackwardWall> backwardWalls;
};

Faults faultsOf(Reach& reach, const Regions& regions);

} // namespace shakedown::containment
