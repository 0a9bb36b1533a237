#include "analysis/containment/collision.h"

#include "core/base/numbers.h"

#include <cmath>
#include <numeric>

namespace shakedown::containment {
namespace {

constexpr float finestBin = 16; // m
constexpr float binGrowth = 4;

glm::ivec2 binAt(glm::vec2 point, float size) {
    return glm::floor(glm::clamp(point / size, -1e9F, 1e9F));
}

} // namespace

bool Footprint::holds(const glm::vec3& point) const {
    constexpr float floorBelow = 1; // m; the building may stand on another part's ground.
    if (point.y < low.y - floorBelow || point.y >= high.y - floorBelow / 2 || point.x < low.x || point.x > high.x ||
        point.z < low.z || point.z > high.z)
        return false;
    for (std::size_t i = 0; i < outline.size(); ++i)
        if (crossOf(outline[(i + 1) % outline.size()] - outline[i], onPlan(point) - outline[i]) < 0)
            return false;
    return true;
}

Collision::Collision(std::shared_ptr<const TriangleMesh> mesh, std::vector<Role> roles, double steepest)
    : m_mesh(std::move(mesh)), m_roles(std::move(roles)), m_faces(m_mesh->triangles.size()) {
    constexpr double leastTilt = 0.03; // A face whose unit normal has a smaller y is upright, and has no top.
    const double leastUp = std::cos(glm::radians(steepest)) - 1e-6;
    for (std::uint32_t triangle = 0; triangle < m_faces.size(); ++triangle) {
        const auto [a, b, c] = m_mesh->cornersOf(triangle);
        const glm::dvec3 normal = glm::cross(glm::dvec3(b) - glm::dvec3(a), glm::dvec3(c) - glm::dvec3(a));
        const double size = glm::length(normal);
        Face& face = m_faces[triangle];
        face.role = m_roles[m_mesh->triangles[triangle].part];
        if (face.role == Role::Ignored || !(size > 1e-9))
            continue;
        face.hasTop = std::abs(normal.y) > leastTilt * size;
        face.isWall = std::abs(normal.y) < leastUp * size;
        face.drivable = !face.isWall && face.role != Role::Barrier && face.role != Role::Fence;
        face.slope = face.hasTop ? glm::dvec2(normal.x, normal.z) / -normal.y : glm::dvec2();
        m_topArea += std::abs(normal.y) / 2;
        index(triangle);
    }
    if (has(Role::Garage))
        findGarages();
}

void Collision::index(std::uint32_t triangle) {
    const auto [a, b, c] = m_mesh->cornersOf(triangle);
    const glm::vec2 low = onPlan(glm::min(a, glm::min(b, c)));
    const glm::vec2 high = onPlan(glm::max(a, glm::max(b, c)));
    std::size_t level = 0;
    float size = finestBin;
    for (; std::max(high.x - low.x, high.y - low.y) > 2 * size; size *= binGrowth)
        ++level;
    m_grids.resize(std::max(m_grids.size(), level + 1));
    const glm::ivec2 first = binAt(low, size);
    const glm::ivec2 last = binAt(high, size);
    for (int x = first.x; x <= last.x; ++x)
        for (int z = first.y; z <= last.y; ++z)
            m_grids[level][keyOf({x, z})].push_back(triangle);
}

std::vector<std::uint32_t> Collision::trianglesIn(glm::vec2 low, glm::vec2 high) const {
    std::vector<std::uint32_t> found;
    const auto take = [&](const std::vector<std::uint32_t>& bin) {
        for (const std::uint32_t triangle : bin) {
            const auto [a, b, c] = m_mesh->cornersOf(triangle);
            if (std::max({a.x, b.x, c.x}) >= low.x && std::min({a.x, b.x, c.x}) <= high.x &&
                std::max({a.z, b.z, c.z}) >= low.y && std::min({a.z, b.z, c.z}) <= high.y)
                found.push_back(triangle);
        }
    };
    float size = finestBin / binGrowth;
    for (const Grid& grid : m_grids) {
        size *= binGrowth;
        const glm::ivec2 first = binAt(low, size);
        const glm::i64vec2 bins = glm::i64vec2(binAt(high, size) - first) + std::int64_t{1};
        if (bins.x * bins.y > std::ssize(grid)) {
            for (const auto& [key, bin] : grid)
                take(bin);
            continue;
        }
        for (std::int64_t i = 0; i < bins.x * bins.y; ++i)
            if (const auto bin = grid.find(keyOf(first + glm::ivec2(i % bins.x, i / bins.x))); bin != grid.end())
                take(bin->second);
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

/// Triangles that touch, or nearly touch, form one building, whichever parts they are in.
void Collision::findGarages() {
    constexpr float joins = 1; // m
    std::vector<glm::vec3> points;
    for (std::size_t triangle = 0; triangle < m_faces.size(); ++triangle) {
        const std::array<glm::vec3, 3> corners = m_mesh->cornersOf(triangle);
        for (std::size_t edge = 0; m_faces[triangle].role == Role::Garage && edge < 3; ++edge) {
            const glm::vec3& to = corners.at((edge + 1) % 3);
            const int steps =
                static_cast<int>(std::min(glm::distance(corners.at(edge), to) / joins * 1.2F, 1000.0F)) + 1;
            for (int step = 0; step < steps; ++step)
                points.push_back(glm::mix(corners.at(edge), to, static_cast<float>(step) / static_cast<float>(steps)));
        }
    }
    const std::vector<std::size_t> groups = groupsOf(points, joins);
    m_garages.resize(points.empty() ? 0 : std::ranges::max(groups) + 1,
                     {{}, glm::vec3(unbounded), glm::vec3(-unbounded)});
    for (std::size_t i = 0; i < points.size(); ++i) {
        Footprint& garage = m_garages[groups[i]];
        garage.outline.push_back(onPlan(points[i]));
        garage.low = glm::min(garage.low, points[i]);
        garage.high = glm::max(garage.high, points[i]);
    }
    for (Footprint& garage : m_garages) {
        std::vector<glm::vec2> hull = convexHullOf(std::exchange(garage.outline, {}));
        hull.push_back(hull.empty() ? glm::vec2() : hull.front());
        for (const std::size_t corner : simplified(hull, 0.02F))
            garage.outline.push_back(hull[corner]);
        garage.outline.pop_back();
    }
    std::erase_if(m_garages, [](const Footprint& garage) { return garage.outline.size() < 3; });
}

} // namespace shakedown::containment
