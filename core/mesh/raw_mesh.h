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
    Texts nodes; ///< From the root down. An OBJ's are its object and its group.
    std::string mesh;
    std::string material;
    std::optional<Colour> colour;

    /// All that a pattern is searched for in.
    [[nodiscard]] Texts names() const;
    /// The last of those, which is its material if it has one; empty if there is none.
    [[nodiscard]] std::string label() const;
};

struct Triangle {
    std::array<std::uint32_t, 3> corners{}; ///< Anticlockwise, seen from the side that it faces.
    std::uint32_t part = 0;
};

/// A mesh as its file has it, in the file's own coordinates.
struct RawMesh {
    std::string file;
    std::vector<glm::dvec3> points;
    std::vector<Triangle> triangles;
    std::vector<MeshPart> parts;
    std::vector<Diagnostic> notices;
    UpAxis up = UpAxis::Guess;               ///< If the file says.
    std::shared_ptr<const std::string> gltf; ///< Its bytes, if it is a glTF or a GLB.
    std::optional<double> scale;             ///< Metres in a unit, if the file says.
    Texts companions;                        ///< The other files that its shape came from.

    /// The number of a part with the same names, which is added if there is none.
    std::uint32_t partFor(MeshPart part);
    /// A flat polygon, convex or not, by the numbers of its points.
    void addPolygon(std::span<const std::uint32_t> corners, std::uint32_t part);
    /// Refuses `more` triangles or points if that would pass the limit.
    void requireRoomFor(std::size_t more) const;

private:
    std::map<Texts, std::uint32_t> m_partNumbers;
};

} // namespace shakedown
