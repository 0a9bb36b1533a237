#pragma once

#include "analysis/trail/positions.h"

#include <mutex>

namespace shakedown {

/// Draws tracks as paths over a floor grid, each with a ball at its current position. The first is coloured by speed.
/// The tracks are scaled to a fixed size, and labels give the scale.
class Trails final : public Animator {
public:
    struct Trail {
        std::string label;
        Track track;
        Texts channels; ///< The track's channels in the open run.
    };

    explicit Trails(std::vector<Trail> trails);
    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override;

private:
    [[nodiscard]] glm::vec3 placed(const glm::dvec3& point) const { return (point - m_origin) * m_scale; }
    [[nodiscard]] Mesh floorMesh() const;
    [[nodiscard]] Mesh pathMesh(std::size_t number) const;

    std::vector<Trail> m_trails;
    glm::dvec3 m_origin{}; ///< The middle of the floor.
    glm::dvec3 m_size{};
    double m_scale = 1;
    double m_square = 1; ///< Side of one square of the floor, in the tracks' unit.
    std::vector<std::shared_ptr<const Mesh>> m_balls;
    mutable std::once_flag m_built;
    mutable std::vector<Shape> m_scenery;
};

} // namespace shakedown
