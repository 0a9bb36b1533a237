#pragma once

#include "analysis/constraints/solver_reading.h"
#include "core/draw/drawing.h"

#include <nlohmann/json_fwd.hpp>

namespace shakedown::game {

/// A game's particles at the end of a step, from a `particles` message.
class Particles {
public:
    explicit Particles(const nlohmann::json& message);

    [[nodiscard]] int passes() const { return m_passes; }
    /// Measures the solver. The last residual comes from the game's own positions. The rest come from a simple solver
    /// that takes the links in the game's order, because we cannot run the game's solver.
    [[nodiscard]] SolverReading read() const;
    void addTo(Drawing& drawing) const;

private:
    void readLinks(const nlohmann::json& message);
    void readPushes(const nlohmann::json& message);
    void solve(std::span<glm::dvec3> positions, const std::function<void()>& afterPass) const;

    std::vector<glm::dvec3> m_positions;
    std::vector<glm::dvec3> m_coasted;
    Numbers m_inverseMasses;
    std::vector<shakedown::Link> m_links;
    ParticlePush m_push; ///< The push with the greatest acceleration.
    double m_seconds;
    int m_passes;
};

} // namespace shakedown::game
