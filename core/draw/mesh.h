#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace shakedown {

/// sRGB, from 0 to 1.
using Colour = glm::vec3;

constexpr Colour rgb(std::uint32_t hex) {
    return {static_cast<float>(hex >> 16U) / 255, static_cast<float>((hex >> 8U) & 255U) / 255,
            static_cast<float>(hex & 255U) / 255};
}

/// A picture that a mesh file names or holds. Only a view decodes it.
struct Texture {
    std::string file; ///< Empty if the picture is in `bytes`.
    std::string bytes;
    Colour tint{1};
    bool hasHoles = false; ///< Where the picture is see-through, nothing is drawn.
};

/// Coloured triangles. They are lit flat and from both sides, so there are no normals and winding is free.
struct Mesh {
    struct Vertex {
        glm::vec3 position;
        Colour colour;
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    /// A view that can show it does so in place of the colours. It is not stored in recordings or replays.
    std::shared_ptr<const Texture> texture;
    std::vector<glm::vec2> uvs; ///< With a texture, one for each vertex. (0, 0) is the picture's top left.

    /// The corners must be in order around the quad.
    void addQuad(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const glm::vec3& d, Colour colour);
    /// The box from `low` to `high`, moved by `pose`.
    void addBox(const glm::vec3& low, const glm::vec3& high, Colour colour, const glm::mat4& pose = glm::mat4(1));
    /// A cylinder or cone, closed at both ends.
    void addTube(const glm::vec3& from, float fromRadius, const glm::vec3& to, float toRadius, int sides,
                 Colour colour);
    void addBall(const glm::vec3& centre, const glm::vec3& radii, int sides, Colour colour);
    /// Joins the last `rows` × `columns` vertices into a sheet.
    void joinGrid(std::size_t rows, std::size_t columns);
};

/// Puts an object's origin at `place`, with its +X along `forward`, and as upright as that allows.
glm::mat4 poseFacing(glm::vec3 place, glm::vec3 forward);

} // namespace shakedown
