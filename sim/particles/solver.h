#pragma once

#include "analysis/constraints/solver_reading.h"

#include <optional>

/// Position-based dynamics with compliance (XPBD), on Verlet particles.
namespace shakedown::particles {

/// An axis-aligned box. A box that stands on the floor never pushes a particle out through its underside.
struct Box {
    glm::dvec3 low{};
    glm::dvec3 high{};
};

/// The obstacles that particles cannot enter.
struct Contacts {
    std::optional<double> floor; ///< Height of the floor, if there is one.
    std::vector<Box> boxes;
    double radius = 0;   ///< Radius of every particle.
    double friction = 0; ///< The share of its speed along a surface that a touching particle loses in a step.
};

/// What stays the same from step to step.
struct Model {
    std::vector<Link> links; ///< Solved in this order.
    Contacts contacts;
    glm::dvec3 gravity{};
    double drag = 0;    ///< 1/s
    double seconds = 0; ///< Length of one step.
    int passes = 1;
};

/// All the state that the next step depends on. A copy is a complete snapshot.
struct State {
    std::vector<glm::dvec3> positions;
    std::vector<glm::dvec3> previous; ///< Positions one step ago.
    Numbers inverseMasses;            ///< 0 pins a particle.

    /// Adds a particle at rest.
    void add(const glm::dvec3& position, double inverseMass);
    /// Moves a particle to `position`, and stops it.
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
/// Solves each link once, with `compliance` in place of the link's own. Returns the force in the last link, in N.
double relaxOnce(std::span<const Link> links, double compliance, double seconds, State& state);

/// Measures what the next step would do to `push`, without changing `state`.
SolverReading measure(const Model& model, const ParticlePush& push, const State& state);

} // namespace shakedown::particles
