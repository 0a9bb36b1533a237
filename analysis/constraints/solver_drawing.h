#pragma once

#include "analysis/constraints/solver_reading.h"
#include "core/draw/drawing.h"

namespace shakedown {

/// Adds arrows for the push and its two parts, a ball on the pushed particle in the colour of the force removed, and a
/// collar round each link in the colour of its strain. `thickness` is the radius of whatever the links are drawn as.
void drawSolver(std::span<const glm::dvec3> positions, std::span<const Link> links, std::size_t pushed,
                const SolverReading& reading, float thickness, Drawing& drawing);

} // namespace shakedown
