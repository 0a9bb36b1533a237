#include "core/mesh/raw_mesh.h"

#include "core/base/limits.h"

#include <algorithm>

namespace shakedown {
namespace {

/// Whether the corner at `tip` can be cut off: it is convex, and holds no other corner.
bool isEar(const std::vector<glm::dvec3>& points, const std::vector<std::uint32_t>& ring, std::size_t tip,
           const glm::dvec3& normal) {
    const std::array ear{points[ring[(tip + ring.size() - 1) % ring.size()]], points[ring[tip]],
                         points[ring[(tip + 1) % ring.size()]]};
    const auto side = [&](std::size_t edge, const glm::dvec3& point) {
        return glm::dot(glm::cross(ear.at((edge + 1) % 3) - ear.at(edge), point - ear.at(edge)), normal);
    };
    return side(0, ear[2]) > 0 && std::ranges::none_of(ring, [&](std::uint32_t corner) {
               const glm::dvec3& point = points[corner];
               return std::ranges::count(ear, point) == 0 && side(0, point) >= 0 && side(1, point) >= 0 &&
                      side(2, point) >= 0;
           });
}

} // namespace

Texts MeshPart::names() const {
    Texts all = nodes;
    all.insert(all.end(), {mesh, material});
    std::erase(all, "");
    return all;
}

std::string MeshPart::label() const {
    const Texts all = names();
    return all.empty() ? "" : all.back();
}

std::uint32_t RawMesh::partFor(MeshPart part) {
    Texts key = part.nodes;
    key.insert(key.end(), {part.mesh, part.material});
    // Materials with no name are told apart by their colours.
    key.push_back(
        part.material.empty() && part.colour ? std::to_string(glm::dot(*part.colour, glm::vec3(1, 300, 90'000))) : "");
    const auto [entry, isNew] = m_partNumbers.try_emplace(std::move(key), static_cast<std::uint32_t>(parts.size()));
    if (isNew)
        parts.push_back(std::move(part));
    return entry->second;
}

void RawMesh::addPolygon(std::span<const std::uint32_t> corners, std::uint32_t part) {
    constexpr std::size_t mostClipped = 1000; // Ear clipping is cubic at worst, so a larger polygon becomes a fan.
    requireRoomFor(corners.size());
    if (corners.size() == 3)
        return triangles.push_back({{corners[0], corners[1], corners[2]}, part});
    std::vector<std::uint32_t> ring(corners.begin(), corners.end());
    glm::dvec3 normal{};
    for (std::size_t i = 2; i < ring.size(); ++i)
        normal += glm::cross(points[ring[i - 1]] - points[ring[0]], points[ring[i]] - points[ring[0]]);
    for (std::size_t tip = 1, misses = 0; ring.size() > 3 && ring.size() <= mostClipped && misses < ring.size();) {
        tip %= ring.size();
        if (!isEar(points, ring, tip, normal)) {
            ++tip;
            ++misses;
            continue;
        }
        triangles.push_back(
            {{ring[(tip + ring.size() - 1) % ring.size()], ring[tip], ring[(tip + 1) % ring.size()]}, part});
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(tip));
        misses = 0;
    }
    for (std::size_t i = 2; i < ring.size(); ++i)
        triangles.push_back({{ring[0], ring[i - 1], ring[i]}, part});
}

void RawMesh::requireRoomFor(std::size_t more) const {
    if (more > limits::meshTriangles || std::max(triangles.size(), points.size() / 3) + more > limits::meshTriangles)
        throw InputError(
            {file}, "the mesh has over " + std::to_string(limits::meshTriangles / 1'000'000) +
                        " million triangles, which is the limit; export the collision mesh, not the one that is drawn");
}

} // namespace shakedown
