#pragma once

#include "sim/particles/solver.h"

#include <array>

// Positions on the forecourt, shared by the physics and the drawing. The pump's outlet and the nozzle's seat in the car
// are both in the plane z = 0, where the user's pointer moves.
namespace shakedown::hose {

constexpr glm::dvec3 outlet(0, 1.2, 0);
constexpr glm::dvec3 seat(2.2, 0.9, 0); ///< Position of the grip while the nozzle is in the car.
constexpr double seatReach = 0.35;      ///< m; a nozzle released this near the seat goes into it.
constexpr double nodeRadius = 0.05;     ///< m

constexpr particles::Box pumpBox{{-0.95, 0, -0.28}, {-0.1, 1.95, 0.28}};
constexpr particles::Box carBody{{1.6, 0, -1.95}, {5.8, 0.95, -0.2}};
constexpr particles::Box carCabin{{2.65, 0, -1.85}, {4.4, 1.45, -0.3}};

} // namespace shakedown::hose
