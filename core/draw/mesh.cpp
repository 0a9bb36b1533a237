#include "core/draw/mesh.h"

#include <array>
#include <cmath>
#include <numbers>

namespace shakedown {
namespace {

float turn(int step, int steps) {
    return 2 * std::numbers::pi_v<float> * static_cast<float>(step) / static_cast<float>(steps);
}

} // namespace

glm::mat4 poseFacing(glm::vec3 place, glm::vec3 forward) {
    const glm::vec3 x = glm::normalize(forward);
    const glm::vec3 z =
        std::abs(x.y) > 0.99999F ? glm::vec3(0, 0, 1) : glm::normalize(glm::cross(x, glm::vec3(0, 1, 0)));
    return {glm::vec4(x, 0), glm::vec4(glm::cross(z, x), 0), glm::vec4(z, 0), glm::vec4(place, 1)};
}

void Mesh::joinGrid(std::size_t rows, std::size_t columns) {
    const std::size_t first = vertices.size() - rows * columns;
    for (std::size_t row = 0; row + 1 < rows; ++row) {
        for (std::size_t column = 0; column + 1 < columns; ++column) {
            const auto near = static_cast<std::uint32_t>(first + row * columns + column);
            const auto far = static_cast<std::uint32_t>(near + columns);
            indices.insert(indices.end(), {near, far, near + 1, near + 1, far, far + 1});
        }
    }
}

void Mesh::addQuad(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const glm::vec3& d, Colour colour) {
    vertices.insert(vertices.end(), {{a, colour}, {b, colour}, {d, colour}, {c, colour}});
    joinGrid(2, 2);
}

void Mesh::addBox(const glm::vec3& low, const glm::vec3& high, Colour colour, const glm::mat4& pose) {
    constexpr std::array<std::uint32_t, 36> faces{0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                                  2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    for (const std::uint32_t corner : faces)
        indices.push_back(static_cast<std::uint32_t>(vertices.size()) + corner);
    for (const float x : {low.x, high.x})
        for (const float y : {low.y, high.y})
            for (const float z : {low.z, high.z})
                vertices.push_back({glm::vec3(pose * glm::vec4(x, y, z, 1)), colour});
}

void Mesh::addTube(const glm::vec3& from, float fromRadius, const glm::vec3& to, float toRadius, int sides,
                   Colour colour) {
    const glm::vec3 along = glm::normalize(to - from);
    const glm::vec3 across =
        glm::normalize(glm::cross(along, std::abs(along.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
    const glm::vec3 over = glm::cross(along, across);
    const auto first = static_cast<std::uint32_t>(vertices.size());
    const auto count = static_cast<std::uint32_t>(sides);
    for (int side = 0; side < sides; ++side) {
        const glm::vec3 out = across * std::cos(turn(side, sides)) + over * std::sin(turn(side, sides));
        vertices.insert(vertices.end(), {{from + out * fromRadius, colour}, {to + out * toRadius, colour}});
    }
    for (std::uint32_t side = 0; side < count; ++side) {
        const std::uint32_t here = first + 2 * side;
        const std::uint32_t next = first + 2 * ((side + 1) % count);
        const bool inCap = side > 0 && side + 1 < count;
        indices.insert(indices.end(), {here, next, here + 1});
        if (inCap)
            indices.insert(indices.end(), {first, next, here});
        if (toRadius > 0)
            indices.insert(indices.end(), {next, next + 1, here + 1});
        if (toRadius > 0 && inCap)
            indices.insert(indices.end(), {first + 1, here + 1, next + 1});
    }
}

void Mesh::addBall(const glm::vec3& centre, const glm::vec3& radii, int sides, Colour colour) {
    const int rings = sides / 2;
    for (int ring = 0; ring <= rings; ++ring) {
        const float down = turn(ring, 2 * rings);
        for (int side = 0; side <= sides; ++side) {
            const glm::vec3 out(std::sin(down) * std::cos(turn(side, sides)), std::cos(down),
                                std::sin(down) * std::sin(turn(side, sides)));
            vertices.push_back({centre + radii * out, colour});
        }
    }
    joinGrid(rings + 1, sides + 1);
}

} // namespace shakedown
