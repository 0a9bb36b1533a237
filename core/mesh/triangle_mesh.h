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
    std::vector<Diagnostic> notices;
    Texts companions;
    std::shared_ptr<const std::string> gltf; ///< The bytes of its file, if that is a glTF or a GLB.
    std::string hint;                        ///< If it seems to have another unit or another up axis.
    double area = 0;                         ///< m²
    double upArea = 0;                       ///< Of what faces up, to within 60°.
    glm::dvec3 low{};                        ///< In the file's coordinates.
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

/// Every material and node.
std::map<std::string, NameUse> namesIn(const TriangleMesh& mesh);

/// Refuses one with no triangles. With no `up` or scale, the file's own hold. With no `origin`, that is a round point
/// in its midst.
std::shared_ptr<const TriangleMesh> placeMesh(RawMesh raw, UpAxis up, std::optional<double> givenScale,
                                              std::optional<glm::dvec3> origin = std::nullopt);

} // namespace shakedown
