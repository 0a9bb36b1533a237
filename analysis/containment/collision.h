#pragma once

#include "analysis/containment/rules.h"
#include "core/geometry/plan.h"
#include "core/mesh/roles.h"
#include "core/mesh/triangle_mesh.h"

#include <unordered_map>

namespace shakedown::containment {

/// How one triangle acts on a car. Its winding is ignored.
struct Face {
    glm::vec2 slope{}; ///< Gradient along x and z. Set only if `hasTop`.
    Role role = Role::Plain;
    bool hasTop = false; ///< Something could rest or slide on it.
    bool drivable = false;
    bool isWall = false;
};

/// The hull of a building whose parts have the role `garage`.
struct Footprint {
    std::vector<glm::vec2> outline;
    glm::vec3 low{};
    glm::vec3 high{};

    [[nodiscard]] bool holds(const glm::vec3& point) const;
};

/// A mesh with its roles. Its triangles are classed as floors or walls, and indexed by position.
class Collision {
public:
    Collision(std::shared_ptr<const TriangleMesh> mesh, std::vector<Role> roles, double steepest);

    [[nodiscard]] const TriangleMesh& mesh() const { return *m_mesh; }
    [[nodiscard]] const std::shared_ptr<const TriangleMesh>& sharedMesh() const { return m_mesh; }
    [[nodiscard]] const std::vector<Role>& roles() const { return m_roles; }
    [[nodiscard]] bool has(Role role) const { return std::ranges::count(m_roles, role) > 0; }
    [[nodiscard]] const Face& face(std::size_t triangle) const { return m_faces[triangle]; }
    [[nodiscard]] const std::vector<Footprint>& garages() const { return m_garages; }
    /// Area of all triangles as seen from above, in m².
    [[nodiscard]] double topArea() const { return m_topArea; }
    /// Indices of the triangles in a horizontal box, ascending. May include a few that are only near the box.
    [[nodiscard]] std::vector<std::uint32_t> trianglesIn(glm::vec2 low, glm::vec2 high) const;

private:
    /// Each triangle goes in the finest grid in which it spans few bins, so a huge triangle costs no more than a small.
    using Grid = std::unordered_map<std::uint64_t, std::vector<std::uint32_t>>;

    void index(std::uint32_t triangle);
    void findGarages();

    std::shared_ptr<const TriangleMesh> m_mesh;
    std::vector<Role> m_roles;
    std::vector<Face> m_faces;
    std::vector<Grid> m_grids;
    std::vector<Footprint> m_garages;
    double m_topArea = 0;
};

} // namespace shakedown::containment
