#pragma once

#include "core/run/run.h"
#include "runner/protocol/shapes.h"
#include "runner/protocol/timed_lines.h"

namespace shakedown::game {

/// What a game has drawn so far. A copy is a snapshot.
class Drawings final : public Animator {
public:
    explicit Drawings(const std::shared_ptr<Spill>& spill) : moving(spill), particles(spill) {}

    TimedLines moving;
    TimedLines particles;

    /// Refuses a `draw` message that could not be shown.
    void requireDrawable(const nlohmann::json& message) const { m_maker->movingIn(message); }
    /// Sets the scenery that is shown from `time` on.
    void setScenery(double time, std::vector<Shape> shapes);
    /// Sets a path that is drawn as a road if the game gives no scenery.
    void setPath(const Path& path);

    [[nodiscard]] bool empty() const {
        return moving.empty() && particles.empty() && m_sceneries.empty() && !m_road.shapes;
    }
    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override;

private:
    struct Scenery {
        double time = 0;
        std::shared_ptr<const std::vector<Shape>> shapes;
        Subject whole;
    };

    static Scenery sceneryOf(double time, std::vector<Shape> shapes);
    [[nodiscard]] Drawing movingAt(double time) const;

    std::shared_ptr<ShapeMaker> m_maker = std::make_shared<ShapeMaker>();
    std::vector<Scenery> m_sceneries;
    Scenery m_road;
};

} // namespace shakedown::game
