#pragma once

#include "core/draw/drawing.h"
#include "core/output/outputs.h"

#include <QPointF>
#include <QSizeF>

namespace shakedown {

/// The user's camera settings. The camera's position depends only on these and the drawing, so a frame looks the same
/// however it was reached.
struct CameraRig {
    enum class Mode { Chase, Orbit, Top };

    Mode mode = Mode::Chase;
    float turn = 0; ///< rad, from the mode's own angle.
    float tilt = 0;
    float zoom = 1;                ///< Multiplies the distance.
    glm::vec2 pan{};               ///< In heights of the view.
    std::optional<Band> visits;    ///< A stretch of the path to look at, instead of the subject.
    std::optional<Subject> leaves; ///< Where the flight to `goal` starts. If unset, it starts at the overview.
    std::optional<Subject> goal;
    float flown = 1; ///< Progress of the flight, from 0 to 1.

    /// What the camera looks at, at the current point of the flight.
    [[nodiscard]] Subject inFlight(const Subject& overview) const;
};

struct Camera {
    glm::mat4 view{1};
    glm::mat4 projection{1};
    glm::vec3 eye{};
    glm::vec3 target{};
    glm::vec3 towardSun = glm::normalize(glm::vec3(-0.62F, 0.66F, -0.42F));
    float sceneSize = 0; ///< m; 0 if the scene is too large to be seen, or shadowed, whole.

    [[nodiscard]] float distance() const { return glm::distance(eye, target); }
    /// The pixel at which `point` appears in a view of `size`. None for a point behind the camera.
    [[nodiscard]] std::optional<QPointF> project(glm::vec3 point, QSizeF size) const;
    /// The direction from the eye through a point of the view.
    [[nodiscard]] glm::vec3 sightThrough(QPointF point, QSizeF size) const;
};

/// `path` may be null.
Camera placeCamera(const CameraRig& rig, const Drawing& drawing, const Path* path, float aspect);

/// A path seen from above, turned to lie along the wider side of a view.
struct PathPlan {
    explicit PathPlan(const Path& path);

    glm::vec3 centre{};
    glm::vec3 across{1, 0, 0}; ///< To the right on the screen.
    glm::vec3 down{0, 0, 1};
    glm::vec2 size{};
    float rise = 0; ///< Height from the path's lowest point to its highest.
};

} // namespace shakedown
