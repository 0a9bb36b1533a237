#pragma once

#include "analysis/constraints/particle_step.h"
#include "core/base/numbers.h"
#include "core/base/value.h"

namespace shakedown {

/// What one step does to its push. With no push, all but the residuals are missing.
struct SolverReading {
    // The push, split by the stiff links that hold its particle.
    glm::dvec3 along{missing};
    glm::dvec3 across{missing};

    double removed = missing; ///< 1 − the extra motion along the push ÷ its free motion.
    /// Free motion ÷ actual motion, in the particle's own masses, up to `immovable`.
    double effectiveMass = missing;
    double massAlong = missing; ///< The same, for a push that lies wholly along its links.
    double sustainedMass =
        missing; ///< All that stiff links join it to: what a steady push along a straight chain moves.

    Numbers residuals; ///< After each pass, the root mean square of the rigid links' strains.

    static constexpr double immovable = 1000;
};

/// Solves copies of the step, with and without the push, so the run itself is never touched.
SolverReading readSolver(const ParticleStep& step);

/// The root mean square of the rigid links' strains.
double residualOf(const ParticleStep& step, std::span<const glm::dvec3> positions);

/// The share by which a link is too long or, if negative, too short.
double strainOf(const Link& link, std::span<const glm::dvec3> positions);

} // namespace shakedown
