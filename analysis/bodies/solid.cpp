#include "analysis/bodies/solid.h"

#include <numbers>

namespace shakedown::physics {
namespace {

using Kind = Collider::Kind;
constexpr std::size_t fanOut = 16;

std::vector<glm::vec3> outlineOf(const Collider& collider, float planeReach) {
    const glm::vec3 half = collider.size / 2.0F;
    if (collider.kind == Kind::Hull)
        return collider.points;
    if (collider.kind == Kind::Plane)
        return {{-planeReach, 0, 0}, {planeReach, 0, 0}, {planeReach, -planeReach, 0}, {-planeReach, -planeReach, 0}};
    if (collider.kind != Kind::Ball && collider.kind != Kind::Capsule)
        return {{-half.x, -half.y, 0}, {half.x, -half.y, 0}, {half.x, half.y, 0}, {-half.x, half.y, 0}};
    constexpr int sides = 32;
    std::vector<glm::vec3> outline;
    for (int side = 0; side < sides; ++side) {
        const float angle = (static_cast<float>(side) + 0.5F) * 2 * std::numbers::pi_v<float> / sides;
        const float shaft = std::copysign(std::max(half.y - half.x, 0.0F), std::sin(angle));
        outline.emplace_back(half.x * std::cos(angle), half.x * std::sin(angle) + shaft, 0);
    }
    return outline;
}

void addHeights(const Collider& collider, std::size_t mostRows, Colour colour, Mesh& mesh) {
    const auto picked = [&](std::size_t count) {
        std::vector<std::size_t> lines;
        for (std::size_t line = 0; line + 1 < count; line += count / mostRows + 1)
            lines.push_back(line);
        lines.push_back(count - 1);
        return lines;
    };
    const std::vector<std::size_t> rows = picked(collider.points.size() / collider.columns);
    const std::vector<std::size_t> columns = picked(collider.columns);
    for (const std::size_t row : rows)
        for (const std::size_t column : columns)
            mesh.vertices.push_back({collider.points[row * collider.columns + column], colour});
    mesh.joinGrid(rows.size(), columns.size());
}

Mesh solidMeshOf(const Collider& collider, Colour colour, float planeReach, std::size_t mostRows) {
    constexpr int sides = 16;
    const glm::vec3 half = collider.size / 2.0F;
    Mesh mesh;
    if (collider.kind == Kind::Box) {
        mesh.addBox(-half, half, colour);
    } else if (collider.kind == Kind::Ball || collider.kind == Kind::Capsule) {
        mesh.addBall({}, glm::vec3(half.x), sides + 2, colour); // An odd number of bands leaves one for the shaft.
        for (Mesh::Vertex& vertex : mesh.vertices)
            vertex.position.y += std::copysign(std::max(half.y - half.x, 0.0F), vertex.position.y);
    } else if (collider.kind == Kind::Cylinder || collider.kind == Kind::Cone) {
        const float halfHeight = std::max(half.y, 1e-6F);
        mesh.addTube({0, -halfHeight, 0}, half.x, {0, halfHeight, 0}, collider.kind == Kind::Cone ? 0 : half.x, sides,
                     colour);
    } else if (collider.kind == Kind::Plane) {
        const float far = planeReach;
        mesh.addQuad({-far, 0, -far}, {far, 0, -far}, {far, 0, far}, {-far, 0, far}, colour);
    } else if (collider.kind == Kind::Heights) {
        addHeights(collider, mostRows, colour, mesh);
    } else if (collider.kind != Kind::Line) {
        for (const glm::vec3& point : collider.points)
            mesh.vertices.push_back({point, colour});
        mesh.indices = collider.indices;
    }
    return mesh;
}

std::vector<glm::vec4> planesOf(const Mesh& mesh, bool isFlat) {
    glm::vec3 middle{};
    for (const Mesh::Vertex& vertex : mesh.vertices)
        middle += vertex.position / static_cast<float>(mesh.vertices.size());
    std::vector<glm::vec4> planes;
    const auto add = [&](glm::vec3 a, glm::vec3 side, glm::vec3 otherSide) {
        const glm::vec3 across = glm::cross(side, otherSide);
        if (!(glm::length(across) > 1e-4F * glm::length(side) * glm::length(otherSide)) ||
            glm::length(side) < 1e-5F * glm::distance(a, middle) || glm::length(otherSide) < 1e-5F * glm::length(side))
            return;
        const glm::vec3 normal = glm::normalize(across) * (glm::dot(across, a - middle) < 0 ? -1.0F : 1.0F);
        planes.emplace_back(normal, glm::dot(normal, a));
    };
    const auto at = [&](std::size_t vertex) { return mesh.vertices[vertex % mesh.vertices.size()].position; };
    for (std::size_t i = 0; isFlat && i < mesh.vertices.size(); ++i)
        add(at(i), at(i + 1) - at(i), {0, 0, glm::distance(at(i), at(i + 1))});
    for (std::size_t i = 0; !isFlat && i < mesh.indices.size(); i += 3)
        add(at(mesh.indices[i]), at(mesh.indices[i + 1]) - at(mesh.indices[i]),
            at(mesh.indices[i + 2]) - at(mesh.indices[i]));
    return planes;
}

} // namespace

void Bounds::add(const Bounds& other, glm::vec3 at, glm::quat turn) {
    if (other.empty())
        return;
    const glm::mat3 axes = glm::mat3_cast(turn);
    const glm::vec3 reach = glm::mat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * other.size() / 2.0F;
    add(at + axes * other.centre() - reach);
    add(at + axes * other.centre() + reach);
}

Bounds boundsOf(const Collider& collider) {
    Bounds bounds;
    if (collider.kind <= Kind::Cone)
        bounds.add({-collider.size / 2.0F, collider.size / 2.0F}, collider.at,
                   collider.kind == Kind::Ball ? unturned : collider.turn);
    for (const glm::vec3& point : collider.points)
        bounds.add(collider.at + collider.turn * point);
    return bounds;
}

Mesh meshOf(const Collider& collider, bool isFlat, Colour colour, float planeReach, std::size_t mostRows) {
    Mesh mesh = isFlat ? Mesh() : solidMeshOf(collider, colour, planeReach, mostRows);
    if (isFlat && collider.isConvex()) {
        for (const glm::vec3& point : outlineOf(collider, planeReach))
            mesh.vertices.push_back({point, colour});
        for (std::uint32_t corner = 2; corner < mesh.vertices.size(); ++corner)
            mesh.indices.insert(mesh.indices.end(), {0, corner - 1, corner});
    }
    for (Mesh::Vertex& vertex : mesh.vertices)
        vertex.position = collider.at + collider.turn * vertex.position;
    return mesh;
}

std::vector<glm::vec3> edgesOf(const Collider& collider, bool isFlat) {
    std::vector<glm::vec3> ends;
    if (collider.kind == Kind::Line)
        ends.assign(collider.points.begin(), collider.points.end() - std::ssize(collider.points) % 2);
    for (std::size_t i = 0; isFlat && collider.kind == Kind::Mesh && i < collider.indices.size(); ++i)
        ends.insert(ends.end(),
                    {collider.points[collider.indices[i]], collider.points[collider.indices[i / 3 * 3 + (i + 1) % 3]]});
    for (glm::vec3& end : ends)
        end = collider.at + collider.turn * end;
    return ends;
}

Solid::Solid(const Collider& collider, bool isFlat) {
    if (collider.kind == Kind::Plane) {
        const glm::vec3 normal = collider.turn * glm::vec3(0, 1, 0);
        m_planes.emplace_back(normal, glm::dot(normal, collider.at));
        return;
    }
    m_surface = meshOf(collider, isFlat, {});
    if (collider.isConvex()) {
        m_planes = planesOf(std::exchange(m_surface, {}), isFlat);
        return;
    }
    const std::vector<glm::vec3> ends = isFlat ? edgesOf(collider, isFlat) : std::vector<glm::vec3>();
    for (std::size_t i = 0; i < ends.size(); i += 2) // A wall that stands across the plane z = 0.
        m_surface.addQuad(ends[i] - glm::vec3(0, 0, 1), ends[i + 1] - glm::vec3(0, 0, 1),
                          ends[i + 1] + glm::vec3(0, 0, 1e-2F), ends[i] + glm::vec3(0, 0, 1e-2F), {});
    std::vector<Bounds> level((m_surface.indices.size() / 3 + fanOut - 1) / fanOut);
    for (std::size_t i = 0; i < m_surface.indices.size(); ++i)
        level[i / 3 / fanOut].add(m_surface.vertices[m_surface.indices[i]].position);
    while (m_levels.emplace_back(level).size() > fanOut) {
        level.assign((m_levels.back().size() + fanOut - 1) / fanOut, {});
        for (std::size_t i = 0; i < m_levels.back().size(); ++i) {
            level[i / fanOut].add(m_levels.back()[i].low);
            level[i / fanOut].add(m_levels.back()[i].high);
        }
    }
}

std::optional<Crossing> Solid::clip(glm::vec3 from, glm::vec3 to) const {
    Crossing crossing{std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max()};
    for (const glm::vec4& plane : m_planes) {
        const glm::vec3 normal(plane);
        const float outside = glm::dot(normal, from) - plane.w;
        const float approach = -glm::dot(normal, to - from);
        if (approach == 0 && outside > 0)
            return std::nullopt;
        if (approach > 0 && outside / approach > crossing.enters) {
            crossing.enters = outside / approach;
            crossing.entryNormal = normal;
        } else if (approach < 0 && outside / approach < crossing.leaves) {
            crossing.leaves = outside / approach;
            crossing.exitNormal = normal;
        }
    }
    const bool touches = crossing.enters <= crossing.leaves && crossing.enters <= 1 && crossing.leaves >= 0;
    return touches ? std::optional(crossing) : std::nullopt;
}

void Solid::castAtTriangle(std::size_t triangle, glm::vec3 from, glm::vec3 to, std::optional<Crossing>& first) const {
    const auto corner = [&](std::size_t i) {
        return glm::dvec3(m_surface.vertices[m_surface.indices[3 * triangle + i % 3]].position) - glm::dvec3(from);
    };
    const glm::dvec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const glm::dvec3 way = to - from;
    const double share = glm::dot(normal, corner(0)) / glm::dot(normal, way);
    if (!(share >= 0 && share <= (first ? first->enters : 1)))
        return;
    for (std::size_t i = 0; i < 3; ++i)
        if (glm::dot(glm::cross(corner(i + 1) - corner(i), way * share - corner(i)), normal) < 0)
            return;
    const glm::vec3 facing = glm::normalize(normal) * (glm::dot(normal, way) > 0 ? -1.0 : 1.0);
    first = Crossing{static_cast<float>(share), static_cast<float>(share), facing, -facing, triangle};
}

std::optional<Crossing> Solid::cast(glm::vec3 from, glm::vec3 to) const {
    if (!m_planes.empty())
        return clip(from, to);
    const Bounds swept{glm::min(from, to), glm::max(from, to)};
    std::optional<Crossing> first;
    std::vector<std::pair<std::size_t, std::size_t>> runs{{m_levels.size(), 0}}; // Each is a level above, and an index.
    while (!runs.empty() && !m_levels.empty()) {
        const auto [above, run] = runs.back();
        runs.pop_back();
        const std::size_t count = above == 0 ? m_surface.indices.size() / 3 : m_levels[above - 1].size();
        for (std::size_t i = run * fanOut; i < std::min((run + 1) * fanOut, count); ++i) {
            if (above == 0)
                castAtTriangle(i, from, to, first);
            else if (m_levels[above - 1][i].overlaps(swept))
                runs.emplace_back(above - 1, i);
        }
    }
    return first;
}

} // namespace shakedown::physics
