#pragma once

#include "analysis/driving/car_drawing.h"
#include "core/run/map.h"
#include "core/run/run.h"

namespace shakedown::track {

/// Draws the track and the car. The car's pose is read from the run's channels, so drawing never steps Bullet.
class DriveDrawing final : public Animator {
public:
    using Scenery = std::function<std::shared_ptr<const std::vector<Shape>>()>;

    /// With no `car`, only the track is drawn.
    /// `launch` is a launch's starting direction. The chase camera keeps facing that way however the car tumbles.
    DriveDrawing(std::shared_ptr<const Map> map, Scenery scenery, const std::optional<driving::CarSpec>& car,
                 std::optional<glm::vec3> launch = std::nullopt)
        : m_map(std::move(map)), m_scenery(std::move(scenery)), m_car(car), m_launch(launch) {}

    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override;

private:
    [[nodiscard]] Strokes trailOf(const Run& run) const;

    std::shared_ptr<const Map> m_map;
    Scenery m_scenery;
    std::optional<driving::CarDrawing> m_car;
    std::optional<glm::vec3> m_launch;
};

} // namespace shakedown::track
