#pragma once

#include "analysis/bodies/history.h"
#include "core/run/run.h"

#include <mutex>

namespace shakedown::physics {

/// The id of the shape that shows a body's first collider.
std::string shapeIdOf(std::uint32_t body);

/// Draws a world: colliders coloured by state, with contacts, normals, velocities, joints, trails and the game's own
/// meshes as layers.
class WorldView final : public Animator {
public:
    /// `run` must have a world and frames.
    explicit WorldView(const Run& run);

    /// What the run's own animator draws is added to a 3D world.
    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override;

private:
    struct Moment;

    [[nodiscard]] std::shared_ptr<const Mesh> meshFor(const Collider& collider, Colour colour, bool isFlat) const;
    [[nodiscard]] glm::vec3 placed(glm::vec3 point) const { return m_placement * glm::vec4(point, 1); }
    [[nodiscard]] glm::mat4 poseOf(const BodyState& state) const;
    void frame(std::size_t steps);
    void addBody(const BodyState& state, Drawing& drawing) const;
    void addOutlines(const Moment& moment, Drawing& drawing) const;
    void addMotion(const Moment& moment, Drawing& drawing) const;
    void addLinks(const Moment& moment, Drawing& drawing) const;
    void addMeshes(std::size_t row, Drawing& drawing) const;

    std::shared_ptr<const World> m_world;
    glm::mat4 m_placement;
    Bounds m_whole;        ///< What the view shows at first, in the drawing's coordinates.
    float m_usualSize = 1; ///< Of a moving body. It sets the size of marks.
    std::uint32_t m_followed = noBody;
    mutable std::mutex m_mutex;
    mutable std::map<std::tuple<const Collider*, float, float, float>, std::shared_ptr<const Mesh>> m_meshes;
};

} // namespace shakedown::physics
