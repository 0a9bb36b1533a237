#pragma once

#include "sim/particles/solver.h"

#include <array>

// Where things stand on the forecourt, for the physics and the look alike. The hose leaves the pump, and the nozzle
// sits in the car, in the plane z = 0, in which a player's pointer moves.
namespace shakedown::hose {

constexpr glm::dvec3 outlet(0, 1.2, 0);
constexpr glm::dvec3 seat(2.2, 0.9, 0); ///< Of the grip.
constexpr double seatReach = 0.35;      ///< m; let go within this, the nozzle seats itself.
constexpr double nodeRadius = 0.05;     ///< m

constexpr particles::Box pumpBox{{-0.95, 0, -0.28}, {-0.1, 1.95, 0.28}};
constexpr particles::Box carBody{{1.6, 0, -1.95}, {5.8, 0.95, -0.2}};
constexpr particles::Box carCabin{{2.65, 0, -1.85}, {4.4, 1.45, -0.3}};

} // namespace shakedown::hose
