#include "panels/viewport/camera.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace shakedown {
namespace {

constexpr glm::vec3 worldUp(0, 1, 0);
constexpr float verticalView = 0.8F;     // rad
constexpr float seenBeyondTarget = 1100; // m

Camera looking(glm::vec3 eye, glm::vec3 target, glm::vec3 up, const CameraRig& rig, float aspect) {
    const float distance = glm::distance(eye, target);
    const glm::vec3 right = glm::normalize(glm::cross(target - eye, up));
    const glm::vec3 shift = (right * rig.pan.x + glm::cross(right, target - eye) / distance * rig.pan.y) * distance *
                            2.0F * std::tan(verticalView / 2);
    return {glm::lookAt(eye + shift, target + shift, up),
            glm::perspective(verticalView, aspect, std::max(distance / 12, 0.1F), distance * 2 + seenBeyondTarget),
            eye + shift, target + shift};
}

Camera fromAbove(const CameraRig& rig, const Subject& subject, const Path* path, float aspect) {
    if (!path)
        return looking(subject.position + worldUp * subject.size * 12.0F * rig.zoom, subject.position, {0, 0, -1}, rig,
                       aspect);
    const PathPlan plan(*path);
    const float height =
        std::max({plan.size.y * 1.45F, plan.size.x * 1.15F / aspect, 20.0F}) / 2 / std::tan(verticalView / 2) +
        plan.rise / 2;
    // The view starts on the whole path, and zooming in moves it toward the subject.
    const glm::vec3 target = glm::mix(subject.position, plan.centre, std::min(rig.zoom * rig.zoom, 1.0F));
    return looking(target + worldUp * height * rig.zoom, target, -plan.down, rig, aspect);
}

Camera overlooking(const CameraRig& rig, const Subject& whole, float aspect) {
    const float distance = whole.size * rig.zoom * std::max(1.0F, 1.3F / aspect);
    if (rig.mode == CameraRig::Mode::Top)
        return looking(whole.position + worldUp * distance * 1.1F, whole.position, whole.forward * glm::vec3(1, 0, 1),
                       rig, aspect);
    const float turn = std::atan2(whole.forward.z, whole.forward.x) + rig.turn + 0.3F;
    const float tilt = std::clamp(rig.tilt + (whole.forward.y < 0 ? std::asin(-whole.forward.y) : 0.7F), 0.02F, 1.5F);
    const glm::vec3 sight(std::cos(turn) * std::cos(tilt), -std::sin(tilt), std::sin(turn) * std::cos(tilt));
    return looking(whole.position - sight * distance * 1.02F, whole.position, worldUp, rig, aspect);
}

/// Looks straight at the plane z = 0, so that it has no perspective.
Camera facingPlane(const CameraRig& rig, const Drawing& drawing, float aspect) {
    const bool follows = rig.mode == CameraRig::Mode::Chase;
    const glm::vec2 size = drawing.flat->size;
    Subject whole = *drawing.overview;
    whole.size = std::max(size.y * 1.25F, size.x * 1.1F / aspect);
    const Subject seen = follows ? Subject{drawing.subject.position, {}, std::min(drawing.subject.size * 7, whole.size)}
                                 : rig.inFlight(whole);
    const glm::vec3 target(seen.position.x, seen.position.y, 0);
    const float distance = std::max(seen.size * rig.zoom / 2 / std::tan(verticalView / 2), 0.25F);
    return looking(target + glm::vec3(0, 0, distance), target, worldUp, rig, aspect);
}

Camera following(const CameraRig& rig, Subject subject, const Path* path, float aspect) {
    const bool visiting = rig.visits && path;
    if (visiting) {
        const double length = std::min(rig.visits->to - rig.visits->from, 120.0);
        const Path::Frame frame = path->at(rig.visits->from + length / 2);
        subject = {frame.position, frame.forward, static_cast<float>(length / 5 + 3)};
    }
    if (rig.mode == CameraRig::Mode::Top)
        return fromAbove(rig, subject, path, aspect);

    const bool chasing = rig.mode == CameraRig::Mode::Chase && !visiting;
    const float heading = std::atan2(subject.forward.z, subject.forward.x);
    const float turn = rig.turn + (chasing ? heading : (visiting ? heading + 0.75F : 2.2F));
    const float slope = chasing ? std::asin(std::clamp(-subject.forward.y, -1.0F, 1.0F)) : 0;
    const float tilt = std::clamp(rig.tilt + (chasing ? 0.19F + slope : 0.5F), -0.1F, 1.5F);
    const glm::vec3 sight(std::cos(turn) * std::cos(tilt), -std::sin(tilt), std::sin(turn) * std::cos(tilt));
    const glm::vec3 target = subject.position + worldUp * subject.size * (chasing ? 0.75F : 0.2F);
    return looking(target - sight * subject.size * (chasing ? 3.3F : 5.0F) * rig.zoom, target, worldUp, rig, aspect);
}

} // namespace

PathPlan::PathPlan(const Path& path) {
    Extent<float> xs;
    Extent<float> ys;
    Extent<float> zs;
    for (const glm::vec3& point : path.points) {
        xs.add(point.x);
        ys.add(point.y);
        zs.add(point.z);
    }
    centre = glm::vec3(xs.low + xs.high, ys.low + ys.high, zs.low + zs.high) / 2.0F;
    size = {xs.high - xs.low, zs.high - zs.low};
    rise = ys.high - ys.low;
    if (size.y > size.x) {
        size = {size.y, size.x};
        across = {0, 0, 1};
        down = {-1, 0, 0};
    }
}

std::optional<QPointF> Camera::project(glm::vec3 point, QSizeF size) const {
    const glm::vec4 clip = projection * (view * glm::vec4(point, 1));
    if (!(clip.w > 0.2F))
        return std::nullopt;
    return QPointF((1 + clip.x / clip.w) / 2 * size.width(), (1 - clip.y / clip.w) / 2 * size.height());
}

glm::vec3 Camera::sightThrough(QPointF point, QSizeF size) const {
    const glm::vec3 inView((2 * point.x() / size.width() - 1) / projection[0][0],
                           (1 - 2 * point.y() / size.height()) / projection[1][1], -1);
    return glm::normalize(glm::transpose(glm::mat3(view)) * inView);
}

Subject CameraRig::inFlight(const Subject& overview) const {
    if (!goal)
        return overview;
    const Subject from = leaves.value_or(overview);
    const float share = glm::smoothstep(0.0F, 1.0F, flown);
    const float climb = glm::distance(from.position, goal->position) * share * (1 - share);
    return {glm::mix(from.position, goal->position, share),
            glm::normalize(glm::mix(from.forward, goal->forward, share)),
            glm::mix(from.size, goal->size, share) + climb};
}

Camera placeCamera(const CameraRig& rig, const Drawing& drawing, const Path* path, float aspect) {
    if (drawing.flat)
        return facingPlane(rig, drawing, aspect);
    const bool overlooks = drawing.overview && rig.mode != CameraRig::Mode::Chase;
    Camera camera = overlooks ? overlooking(rig, rig.inFlight(*drawing.overview), aspect)
                              : following(rig, drawing.subject, path, aspect);
    if (const auto& whole = drawing.overview) { // The sun is over the left shoulder of the initial view.
        camera.sceneSize = std::min(whole->size, std::max(camera.distance() * 1.5F, 30.0F));
        camera.towardSun =
            glm::normalize(worldUp * 1.25F - whole->forward * 0.8F - glm::cross(whole->forward, worldUp) * 0.55F);
    }
    return camera;
}

} // namespace shakedown
