#pragma once

#include "analysis/constraints/solver_reading.h"

#include <optional>

/// Position-based dynamics with compliance (XPBD), on Verlet particles.
namespace shakedown::particles {

/// Along the axes. One that stands on the floor pushes nothing out through its underside.
struct Box {
    glm::dvec3 low{};
    glm::dvec3 high{};
};

/// What particles cannot enter.
struct Contacts {
    std::optional<double> floor; ///< Its height.
    std::vector<Box> boxes;
    double radius = 0;   ///< Of every particle.
    double friction = 0; ///< The share of its speed along a surface that a touching particle loses in a step.
};

/// What stays the same from step to step.
struct Model {
    std::vector<Link> links; ///< Solved in this order.
    Contacts contacts;
    glm::dvec3 gravity{};
    double drag = 0;    ///< 1/s
    double seconds = 0; ///< Of a step.
    int passes = 1;
};

/// All that the next step depends on. Copying it saves it.
struct State {
    std::vector<glm::dvec3> positions;
    std::vector<glm::dvec3> previous; ///< A step ago.
    Numbers inverseMasses;            ///< 0 is a pin.

    /// At rest.
    void add(const glm::dvec3& position, double inverseMass);
    /// Puts it there, at rest.
    void place(std::size_t particle, const glm::dvec3& position) {
        positions[particle] = previous[particle] = position;
    }
    [[nodiscard]] glm::dvec3 velocityOf(std::size_t particle, double seconds) const {
        return (positions[particle] - previous[particle]) / seconds;
    }
    bool operator==(const State&) const = default;
};

void step(const Model& model, std::span<const ParticlePush> pushes, State& state);

// The parts of a step, for a body that takes many short ones and has contacts of its own.
/// Moves every particle by its speed and by gravity.
void fall(const glm::dvec3& gravity, double drag, double seconds, State& state);
/// One pass, with `compliance` in place of each link's own. Returns the force in the last link, in N.
double relaxOnce(std::span<const Link> links, double compliance, double seconds, State& state);

/// What the next step would do to `push`.
SolverReading measure(const Model& model, const ParticlePush& push, const State& state);

} // namespace shakedown::particles
