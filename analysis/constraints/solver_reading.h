#pragma once

#include "analysis/constraints/particle_step.h"
#include "core/base/numbers.h"
#include "core/base/value.h"

namespace shakedown {

/// Measures what one solver step does to the push. With no push, every field but `residuals` is missing.
struct SolverReading {
    // The parts of the push along and across the stiff links that hold the pushed particle.
    glm::dvec3 along{missing};
    glm::dvec3 across{missing};

    double removed = missing; ///< Share of the push undone: 1 − extra motion along the push ÷ free motion.
    /// Free motion ÷ actual motion, as a multiple of the particle's mass. Capped at `immovable`.
    double effectiveMass = missing;
    double massAlong = missing; ///< `effectiveMass` for a push that lies wholly along the links.
    /// Mass of all that stiff links join to the particle, as a multiple of its own mass. A steady push along a straight
    /// chain must move this much.
    double sustainedMass = missing;

    Numbers residuals; ///< After each pass, the root mean square of the rigid links' strains.

    static constexpr double immovable = 1000;
};

/// Solves copies of the step, with and without the push, so the run itself is never touched.
SolverReading readSolver(const ParticleStep& step);

/// The root mean square of the rigid links' strains.
double residualOf(const ParticleStep& step, std::span<const glm::dvec3> positions);

/// The fraction of its length by which a link is too long or, if negative, too short.
double strainOf(const Link& link, std::span<const glm::dvec3> positions);

} // namespace shakedown
