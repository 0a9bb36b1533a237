#pragma once

#include "analysis/bodies/history.h"

namespace shakedown::physics {

/// The solid colliders that stand still. The history must outlive it.
class Level {
public:
    struct Piece {
        const BodyState* state = nullptr;
        const Collider* collider = nullptr;
        std::size_t firstStep = 0;
        std::size_t endStep = 0;
        Bounds bounds; ///< In the world. Empty for a plane.

        [[nodiscard]] bool existsAt(std::size_t step) const { return step >= firstStep && step < endStep; }
    };
    struct Hit {
        const Piece* piece = nullptr;
        Crossing crossing;
        glm::vec3 at{};
        glm::vec3 normal{}; ///< In the world.
    };

    explicit Level(const History& history);

    [[nodiscard]] const std::vector<Piece>& pieces() const { return m_pieces; }
    /// Whether the body is part of the level. A static body that the game keeps moving is not.
    [[nodiscard]] bool has(std::uint32_t body) const { return m_isFixed[body]; }
    /// The bounds of all but its planes.
    [[nodiscard]] Bounds boundsAt(std::size_t step) const;
    /// The first piece that the segment enters.
    [[nodiscard]] std::optional<Hit> cast(glm::vec3 from, glm::vec3 to, std::size_t step) const;

private:
    const History& m_history;
    std::vector<Piece> m_pieces;
    std::vector<bool> m_isFixed;
};

} // namespace shakedown::physics
