#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"
#include "core/draw/mesh.h"
#include "core/geometry/space.h"

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace shakedown {

/// The triangles that share a node and a material.
struct MeshPart {
    Texts nodes; ///< Node names, from the root down. For an OBJ, the object and the group.
    std::string mesh;
    std::string material;
    std::optional<Colour> colour;

    /// The non-empty node, mesh and material names. Role patterns are matched against these.
    [[nodiscard]] Texts names() const;
    /// The last of `names()`, which is the material if the part has one. Empty if the part has no names.
    [[nodiscard]] std::string label() const;
};

struct Triangle {
    std::array<std::uint32_t, 3> corners{}; ///< Anticlockwise, seen from the side that it faces.
    std::uint32_t part = 0;
};

/// The textures of a mesh, and where they lie on its triangles.
struct Texturing {
    struct Face {
        int texture = -1; ///< Index into `textures`; −1 for none.
        std::array<glm::vec2, 3> uvs{};
    };

    std::vector<std::shared_ptr<const Texture>> textures;
    std::vector<Face> faces; ///< By triangle. It ends after the last triangle that has a texture.
};

/// A mesh as its file has it, in the file's own coordinates.
struct RawMesh {
    std::string file;
    std::vector<glm::dvec3> points;
    std::vector<Triangle> triangles;
    std::vector<MeshPart> parts;
    Texturing texturing;
    std::vector<Diagnostic> notices;
    UpAxis up = UpAxis::Guess;               ///< `Guess` unless the file gives it.
    std::shared_ptr<const std::string> gltf; ///< The file's bytes, if it is a glTF or a GLB.
    std::optional<double> scale;             ///< Metres per unit, if the file gives it.
    Texts companions;                        ///< Other files that the geometry was read from.

    /// Returns the index of the part with the same names, and adds `part` if there is none.
    std::uint32_t partFor(MeshPart part);
    /// Triangulates and adds a flat polygon, convex or not. `corners` are indices into `points`.
    void addPolygon(std::span<const std::uint32_t> corners, std::uint32_t part);
    /// Refuses `more` triangles or points if that would pass the limit.
    void requireRoomFor(std::size_t more) const;

private:
    std::map<Texts, std::uint32_t> m_partNumbers;
};

} // namespace shakedown
