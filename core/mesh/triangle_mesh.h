#pragma once

#include "core/geometry/road_points.h"
#include "core/mesh/raw_mesh.h"

#include <memory>

namespace shakedown {

/// Between a file's own coordinates and ours: Y up, in metres, about an origin near the data.
struct Space {
    glm::dvec3 origin{}; ///< In the file's.
    double scale = 1;    ///< Metres in one of the file's units.
    bool zIsUp = false;

    [[nodiscard]] glm::vec3 fromFile(const glm::dvec3& point) const;
    [[nodiscard]] glm::dvec3 toFile(const glm::vec3& point) const;
    [[nodiscard]] double heightInFile(double y) const { return y / scale + origin[zIsUp ? 2 : 1]; }
    [[nodiscard]] float heightFromFile(double height) const {
        return static_cast<float>((height - origin[zIsUp ? 2 : 1]) * scale);
    }
    /// As `toFile`, to the millimetre.
    [[nodiscard]] Numbers listed(const glm::vec3& point) const;
    /// `(12.5, 0, -3)`, in the file's coordinates and to a tenth of a metre.
    [[nodiscard]] std::string text(const glm::vec3& point) const;
};

/// A mesh in our coordinates. Triangles with no area are kept, as the file has them.
struct TriangleMesh {
    std::string file;
    Space space;
    std::vector<glm::vec3> points;
    std::vector<Triangle> triangles;
    std::vector<MeshPart> parts;
    std::vector<Diagnostic> notices;
    Texts companions;
    std::string hint;  ///< If it seems to have another unit or another up axis.
    double area = 0;   ///< m²
    double upArea = 0; ///< Of what faces up, to within 60°.
    glm::dvec3 low{};  ///< In the file's coordinates.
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

/// Refuses one with no triangles. With no `origin`, that is a round point in its midst.
std::shared_ptr<const TriangleMesh> placeMesh(RawMesh raw, UpAxis up, double scale,
                                              std::optional<glm::dvec3> origin = std::nullopt);

} // namespace shakedown
