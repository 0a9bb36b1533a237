#include "sim/hill/look/props.h"

#include <algorithm>

namespace shakedown::hill {
namespace {

constexpr Colour chalk = rgb(0xf3f1ea);
constexpr Colour charcoal = rgb(0x23262b);
constexpr Colour timber = rgb(0xa47b4f);

void addWheels(Mesh& mesh, float x, float radius) {
    mesh.addTube({x, radius, -0.68F}, 0.035F, {x, radius, 0.68F}, 0.035F, 6, rgb(0x9aa0a8));
    for (const float side : {-1.0F, 1.0F}) {
        mesh.addTube({x, radius, side * 0.6F}, radius, {x, radius, side * 0.74F}, radius, 14, charcoal);
        mesh.addTube({x, radius, side * 0.59F}, radius * 0.62F, {x, radius, side * 0.75F}, radius * 0.62F, 14, chalk);
    }
}

} // namespace

Mesh cartMesh(Colour paint) {
    Mesh mesh;
    mesh.addBox({-1.05F, 0.2F, -0.42F}, {0.9F, 0.28F, 0.42F}, timber);
    mesh.addTube({-0.75F, 0.52F, 0}, 0.39F, {0.45F, 0.5F, 0}, 0.36F, 10, paint);
    mesh.addTube({0.45F, 0.5F, 0}, 0.36F, {0.62F, 0.49F, 0}, 0.33F, 10, chalk);
    mesh.addTube({0.62F, 0.49F, 0}, 0.33F, {1.45F, 0.38F, 0}, 0.1F, 10, paint);
    mesh.addTube({-0.75F, 0.52F, 0}, 0.39F, {-1.3F, 0.56F, 0}, 0.16F, 10, paint);
    mesh.addBox({-1.42F, 0.98F, -0.55F}, {-1.08F, 1.02F, 0.55F}, chalk);
    for (const float side : {-1.0F, 1.0F}) {
        mesh.addTube({-1.05F, 0.6F, side * 0.14F}, 0.025F, {-1.24F, 0.99F, side * 0.3F}, 0.025F, 4, charcoal);
        mesh.addTube({-0.3F, 0.98F, side * 0.24F}, 0.07F, {0.2F, 0.88F, side * 0.15F}, 0.055F, 6, rgb(0x39414f));
    }
    mesh.addBall({-0.35F, 0.88F, 0}, {0.2F, 0.26F, 0.28F}, 8, rgb(0x39414f));
    mesh.addBall({-0.3F, 1.26F, 0}, glm::vec3(0.19F), 12, chalk);
    mesh.addBall({-0.3F, 1.27F, 0}, {0.2F, 0.195F, 0.07F}, 12, paint);
    mesh.addBall({-0.21F, 1.25F, 0}, {0.135F, 0.075F, 0.16F}, 8, charcoal);
    addWheels(mesh, 0.85F, 0.27F);
    addWheels(mesh, -0.75F, 0.33F);
    return mesh;
}

Mesh crateMesh() {
    constexpr float half = 0.45F;
    Mesh mesh;
    mesh.addBox({-half, 0, -half}, {half, 2 * half, half}, rgb(0xe3b55a));
    for (const float y : {0.0F, 2 * half - 0.1F})
        mesh.addBox({-half - 0.03F, y, -half - 0.03F}, {half + 0.03F, y + 0.11F, half + 0.03F}, timber * 0.8F);
    for (const float x : {-half, half})
        for (const float z : {-half, half})
            mesh.addBox({x - 0.05F, 0, z - 0.05F}, {x + 0.05F, 2 * half, z + 0.05F}, timber * 0.8F);
    return mesh;
}

Mesh gantryMesh(const Path::Frame& frame, float halfSpan, Colour banner) {
    constexpr float square = 0.5F;
    const glm::mat4 pose = poseFacing(frame.position, frame.forward);
    Mesh mesh;
    for (const float side : {-halfSpan, halfSpan})
        mesh.addBox({-0.15F, -1, side - 0.15F}, {0.15F, 6.4F, side + 0.15F}, chalk, pose);
    mesh.addBox({-0.05F, 5.2F, -halfSpan}, {0.05F, 6.2F, halfSpan}, banner, pose);
    for (int i = 0; static_cast<float>(i + 1) * square <= 2 * halfSpan; ++i) {
        const glm::vec3 corner(-0.07F, i % 2 == 0 ? 5.2F : 5.7F, static_cast<float>(i) * square - halfSpan);
        mesh.addBox(corner, corner + glm::vec3(0.14F, square, square), chalk, pose);
    }
    return mesh;
}

void addFence(Mesh& mesh, glm::vec3 from, glm::vec3 to) {
    mesh.addTube(from - up * 0.2F, 0.09F, from + up * 1.05F, 0.07F, 3, timber * 0.8F);
    mesh.addQuad(from + up * 0.7F, to + up * 0.7F, to + up * 0.88F, from + up * 0.88F, timber * 1.15F);
}

void addBales(Mesh& mesh, glm::vec3 from, glm::vec3 to) {
    const int count = std::min(static_cast<int>(glm::distance(from, to) / 1.3F), 8);
    for (int i = 0; i < count; ++i) {
        const glm::vec3 place = glm::mix(from, to, (static_cast<float>(i) + 0.5F) / static_cast<float>(count));
        mesh.addBox({-0.6F, -0.2F, -0.35F}, {0.6F, 0.7F, 0.35F}, rgb(i % 2 == 0 ? 0xdfc067 : 0xd2b055),
                    poseFacing(place, to - from));
    }
}

} // namespace shakedown::hill
