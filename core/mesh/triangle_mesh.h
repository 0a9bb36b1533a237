#pragma once

#include "core/geometry/space.h"
#include "core/mesh/raw_mesh.h"

#include <memory>

namespace shakedown {

/// A mesh in our coordinates. Triangles with no area are kept, as the file has them.
struct TriangleMesh {
    std::string file;
    Space space;
    std::vector<glm::vec3> points;
    std::vector<Triangle> triangles;
    std::vector<MeshPart> parts;
    Texturing texturing;
    std::vector<Diagnostic> notices;
    Texts companions;
    std::shared_ptr<const std::string> gltf; ///< The file's bytes, if it is a glTF or a GLB.
    std::string hint;                        ///< Advice for the user, if the unit or up axis seems wrong.
    double area = 0;                         ///< m²
    double upArea = 0;                       ///< Area that faces up to within 60°, in m².
    glm::dvec3 low{};                        ///< `low` and `high` are the bounds, in the file's coordinates.
    glm::dvec3 high{};

    [[nodiscard]] std::array<glm::vec3, 3> cornersOf(std::size_t triangle) const {
        const std::array<std::uint32_t, 3>& corners = triangles[triangle].corners;
        return {points[corners[0]], points[corners[1]], points[corners[2]]};
    }
};

struct NameUse {
    bool isMaterial = false;
    std::size_t triangles = 0;
    std::vector<std::size_t> parts;
};

/// The name of every material and node, with the parts that use it.
std::map<std::string, NameUse> namesIn(const TriangleMesh& mesh);

/// Converts a mesh to our coordinates, and refuses a mesh with no triangles. `up` and the scale default to the file's
/// own. `origin` defaults to a round point near the middle of the mesh.
std::shared_ptr<const TriangleMesh> placeMesh(RawMesh raw, UpAxis up, std::optional<double> givenScale,
                                              std::optional<glm::dvec3> origin = std::nullopt);

} // namespace shakedown
