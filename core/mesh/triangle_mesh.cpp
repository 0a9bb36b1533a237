#include "core/mesh/triangle_mesh.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/mesh/roles.h"

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

double middleOf(Numbers values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.empty() ? 0 : *middle;
}

/// A round point near the median vertex. One stray triangle cannot move a median.
glm::dvec3 originFor(const RawMesh& raw, double scale) {
    glm::dvec3 origin{};
    for (int axis = 0; axis < 3; ++axis) {
        Numbers values;
        for (std::size_t i = 0; i < raw.triangles.size(); i += raw.triangles.size() / 1000 + 1)
            values.push_back(raw.points[raw.triangles[i].corners[0]][axis]);
        origin[axis] = snapped(middleOf(std::move(values)), niceCeiling(1000 / scale));
    }
    return origin;
}

void dropNonFinite(RawMesh& raw) {
    const auto isBroken = [&](const Triangle& triangle) {
        return std::ranges::any_of(triangle.corners, [&](std::uint32_t corner) {
            return !glm::all(glm::lessThan(glm::abs(raw.points[corner]), glm::dvec3(limits::meshCoordinate)));
        });
    };
    std::vector<Texturing::Face>& faces = raw.texturing.faces;
    std::erase_if(faces, [&](const Texturing::Face& face) { return isBroken(raw.triangles[&face - faces.data()]); });
    const std::size_t dropped = std::erase_if(raw.triangles, isBroken);
    if (dropped > 0)
        raw.notices.push_back({{raw.file},
                               counted(dropped, "triangle") + " left out, as a corner is not a finite number under " +
                                   exponentText(limits::meshCoordinate)});
}

/// Sets the mesh's areas and its hint.
void survey(TriangleMesh& mesh) {
    glm::dvec3 facing{}; // The area that faces along each axis, either way.
    Numbers wallHeights;
    glm::vec3 low(unbounded);
    glm::vec3 high(-unbounded);
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto [a, b, c] = mesh.cornersOf(i);
        const glm::dvec3 normal = glm::cross(glm::dvec3(b - a), glm::dvec3(c - a)) / 2.0;
        const double area = glm::length(normal);
        mesh.area += area;
        mesh.upArea += normal.y >= area / 2 ? area : 0;
        facing += glm::abs(normal);
        low = glm::min(glm::min(low, a), glm::min(b, c));
        high = glm::max(glm::max(high, a), glm::max(b, c));
        if (std::abs(normal.y) < area / 10 && mesh.parts[mesh.triangles[i].part].material != sealNode)
            wallHeights.push_back(std::max({a.y, b.y, c.y}) - std::min({a.y, b.y, c.y}));
    }
    const glm::vec3 size = high - low;
    if (facing.z > 2 * facing.y && size.z < size.y / 2)
        mesh.hint = mesh.space.up == UpAxis::Z ? "the mesh seems to have Y up; leave out `up: z` and --up"
                                               : "the mesh seems to have Z up; give `up: z` in a scene, or --up z";
    else if (const double height = middleOf(std::move(wallHeights)); height >= 40)
        mesh.hint = "a typical wall is " + roundedText(height, 3) + " m high, so the mesh seems to be in " +
                    (height < 700 ? "centimetres" : "millimetres") +
                    "; give `scale: " + (height < 700 ? "0.01" : "0.001") + "` in a scene, or --scale";
    else if (height == 0 && std::max(size.x, size.z) > 30'000)
        mesh.hint = "the mesh is " + roundedText(std::max(size.x, size.z) / 1000, 3) +
                    " km across, so it may be in centimetres; if so give `scale: 0.01` in a scene, or --scale";
}

} // namespace

std::map<std::string, NameUse> namesIn(const TriangleMesh& mesh) {
    std::vector<std::size_t> counts(mesh.parts.size());
    for (const Triangle& triangle : mesh.triangles)
        ++counts[triangle.part];
    std::map<std::string, NameUse> names;
    for (std::size_t part = 0; part < counts.size(); ++part) {
        for (const std::string& name : counts[part] > 0 ? mesh.parts[part].names() : Texts()) {
            NameUse& use = names[name];
            use.isMaterial |= name == mesh.parts[part].material;
            if (use.parts.empty() || use.parts.back() != part)
                use.triangles += counts[use.parts.emplace_back(part)];
        }
    }
    return names;
}

std::shared_ptr<const TriangleMesh> placeMesh(RawMesh raw, UpAxis up, std::optional<double> givenScale,
                                              std::optional<glm::dvec3> origin) {
    dropNonFinite(raw);
    up = up == UpAxis::Guess ? std::max(raw.up, UpAxis::Y) : up;
    const double scale = givenScale.value_or(raw.scale.value_or(1));
    if (raw.triangles.empty())
        throw InputError({raw.file}, "the mesh has no triangles" +
                                         (raw.points.empty() ? "" : ", only " + counted(raw.points.size(), "point")) +
                                         "; export it with its faces");
    TriangleMesh mesh{.file = raw.file,
                      .space = {origin ? *origin : originFor(raw, scale), scale, up},
                      .low = glm::dvec3(unbounded),
                      .high = glm::dvec3(-unbounded)};
    mesh.points.resize(raw.points.size()); // An unused point may be invalid, so it stays at the origin.
    for (const Triangle& triangle : raw.triangles) {
        for (const std::uint32_t corner : triangle.corners) {
            mesh.points[corner] = mesh.space.fromFile(raw.points[corner]);
            mesh.low = glm::min(mesh.low, raw.points[corner]);
            mesh.high = glm::max(mesh.high, raw.points[corner]);
        }
    }
    mesh.triangles = std::move(raw.triangles);
    mesh.parts = std::move(raw.parts);
    mesh.texturing = std::move(raw.texturing);
    mesh.notices = std::move(raw.notices);
    mesh.companions = std::move(raw.companions);
    mesh.gltf = std::move(raw.gltf);
    survey(mesh);
    if (!mesh.hint.empty())
        mesh.notices.push_back({{mesh.file}, mesh.hint});
    return std::make_shared<const TriangleMesh>(std::move(mesh));
}

} // namespace shakedown
