#include "analysis/driving/car_drawing.h"

#include "core/draw/parts.h"

#include <glm/gtc/matrix_transform.hpp>

namespace shakedown::driving {

namespace {

/// The body is modelled from −1 to 1 on each axis, with the cabin and wing above that, and then scaled by `half`.
Mesh carBodyOf(const glm::vec3& half) {
    constexpr Colour paint = rgb(0xf2762e);
    constexpr Colour stripe = rgb(0xf6f3ea);
    constexpr Colour dark = rgb(0x1d222b);
    Mesh mesh;
    addPrism(mesh, {{-1, -0.8F}, {-0.9F, -1}, {1, -1}, {1, -0.25F}, {0.45F, 0.45F}, {-1, 0.6F}}, -0.93F, 0.93F, paint);
    addPrism(mesh, {{0.42F, 0.45F}, {0.1F, 1.4F}, {-0.35F, 1.42F}, {-0.8F, 0.55F}}, -0.72F, 0.72F, rgb(0x2c4257));
    mesh.addBox({-0.37F, 1.38F, -0.73F}, {0.11F, 1.48F, 0.73F}, paint);
    mesh.addBox({-1.02F, 1.2F, -0.95F}, {-0.86F, 1.28F, 0.95F}, dark);
    mesh.addBox({-1.005F, -1.02F, -0.95F}, {1.005F, -0.72F, 0.95F}, dark);
    for (const float side : {-1.0F, 1.0F}) {
        mesh.addBox({-0.96F, 0.55F, side * 0.55F - 0.03F}, {-0.9F, 1.2F, side * 0.55F + 0.03F}, dark);
        mesh.addBox({-0.37F, 1.4F, side * 0.14F - 0.09F}, {0.11F, 1.5F, side * 0.14F + 0.09F}, stripe);
        mesh.addQuad({1, -0.23F, side * 0.05F}, {1, -0.23F, side * 0.23F}, {0.45F, 0.47F, side * 0.23F},
                     {0.45F, 0.47F, side * 0.05F}, stripe);
        mesh.addBox({0.99F, -0.55F, side * 0.65F - 0.2F}, {1.006F, -0.3F, side * 0.65F + 0.2F}, rgb(0xfff6c8));
        mesh.addBox({-1.006F, 0.05F, side * 0.6F - 0.25F}, {-0.99F, 0.35F, side * 0.6F + 0.25F}, rgb(0xc81420));
    }
    for (Mesh::Vertex& vertex : mesh.vertices)
        vertex.position *= half;
    return mesh;
}

Mesh carWheelOf(float radius, float halfWidth) {
    Mesh mesh;
    mesh.addTube({0, 0, -halfWidth}, radius, {0, 0, halfWidth}, radius, 16, rgb(0x16181c));
    mesh.addTube({0, 0, -halfWidth * 1.05F}, radius * 0.6F, {0, 0, halfWidth * 1.05F}, radius * 0.6F, 10,
                 rgb(0xc3c8d0));
    return mesh;
}

} // namespace

CarDrawing::CarDrawing(const CarSpec& spec)
    : m_spec(spec), m_body(std::make_shared<const Mesh>(carBodyOf(spec.half))),
      m_wheel(std::make_shared<const Mesh>(carWheelOf(spec.wheelRadius, spec.half.z * 0.14F))) {}

void CarDrawing::addTo(Drawing& drawing, const CarState& car, float steer) const {
    glm::mat4 pose(car.pose.axes);
    pose[3] = glm::vec4(car.pose.position, 1);
    drawing.shapes.push_back({.id = "car",
                              .layer = "Car",
                              .mesh = m_body,
                              .pose = pose,
                              .hasGhost = true,
                              .about = {"The car", {"speed", "pitch", "roll", "slip", "wheels_down"}}});
    for (std::size_t wheel = 0; wheel < car.wheels.size(); ++wheel)
        drawing.shapes.push_back(
            {.id = "wheel " + std::to_string(wheel),
             .layer = "Car",
             .mesh = m_wheel,
             .pose = glm::rotate(glm::translate(pose, m_spec.hub(wheel) + glm::vec3(0, car.wheels.at(wheel).lift, 0)),
                                 wheel < 2 ? -steer * m_spec.lock : 0, {0, 1, 0}),
             .about = {"A wheel", {"lift."}}});
    const glm::vec3 level = car.pose.forward() * glm::vec3(1, 0, 1) + glm::vec3(1e-4F, 0, 0);
    drawing.subject = {car.pose.position, glm::normalize(glm::normalize(level) - glm::vec3(0, 0.1F, 0)),
                       m_spec.half.x * 1.4F};
}

} // namespace shakedown::driving
