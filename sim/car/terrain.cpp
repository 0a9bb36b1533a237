#include "sim/car/terrain.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <algorithm>
#include <mutex>

namespace shakedown::car {

namespace {

/// Stops a body from catching on the seams of a smooth wall. Bullet always passes the triangle as the second object.
bool smoothInternalEdge(btManifoldPoint& contact, const btCollisionObjectWrapper* body, int /*bodyPart*/,
                        int /*bodyIndex*/, const btCollisionObjectWrapper* triangle, int part, int index) {
    if (index >= 0)
        btAdjustInternalEdgeContacts(contact, triangle, body, part, index,
                                     BT_TRIANGLE_CONCAVE_DOUBLE_SIDED | BT_TRIANGLE_CONVEX_DOUBLE_SIDED);
    return true;
}

} // namespace

Terrain::Terrain(const TriangleMesh& mesh, const std::vector<bool>& isSolid, TriangleSource source)
    : m_source(std::move(source)), m_points(mesh.points) {
    constexpr int mostQuantised = 1 << 21;
    const auto placeOf = [&](std::uint32_t corner) {
        return std::array{m_points[corner].x, m_points[corner].y, m_points[corner].z};
    };
    std::vector<std::array<std::uint32_t, 3>> solid;
    for (const Triangle& triangle : mesh.triangles) {
        // Sort the corners by position, so that the file's winding order cannot change even the last bit of a contact.
        std::array<std::uint32_t, 3> corners = triangle.corners;
        std::ranges::sort(corners, {}, placeOf);
        const glm::vec3 first = m_points[corners[0]];
        const glm::vec3 normal = glm::cross(m_points[corners[1]] - first, m_points[corners[2]] - first);
        if ((isSolid.empty() || isSolid[triangle.part]) && glm::length(normal) > 1e-8F)
            solid.push_back(corners);
    }
    // Contacts are met in this order, and not in that of Bullet's tree, so that an edit changes nothing far from it.
    std::ranges::sort(solid, [&](const auto& a, const auto& b) {
        return std::ranges::lexicographical_compare(a, b, {}, placeOf, placeOf);
    });
    for (const std::array<std::uint32_t, 3>& corners : solid)
        m_corners.insert(m_corners.end(), corners.begin(), corners.end());
    const auto count = static_cast<int>(m_corners.size() / 3);
    m_triangles = std::make_unique<btTriangleIndexVertexArray>(count, m_corners.data(), 3 * sizeof(int),
                                                               static_cast<int>(m_points.size()), &m_points.front().x,
                                                               sizeof(glm::vec3));
    m_shape = std::make_unique<btBvhTriangleMeshShape>(m_triangles.get(), count < mostQuantised);
    m_triangles->setPremadeAabb(m_shape->getLocalAabbMin(), m_shape->getLocalAabbMax());
    NearTerrain inOrder(*this);
    inOrder.setTriangleInfoMap(nullptr);
    btGenerateInternalEdgeInfo(&inOrder, m_edges.get());
    static std::once_flag once;
    std::call_once(once, [] { gContactAddedCallback = smoothInternalEdge; });
}

std::shared_ptr<const Terrain> terrainOf(const TriangleMesh& mesh, const std::vector<bool>& isSolid) {
    return std::make_shared<const Terrain>(mesh, isSolid);
}

std::shared_ptr<const Terrain> terrainOf(TriangleSource source) {
    constexpr float far = 1e5F; // m; this triangle is never hit, and only sets the shape's bounds.
    const TriangleMesh bounds{.points = {glm::vec3(-far), glm::vec3(far), {far, -far, far}},
                              .triangles = {{{0, 1, 2}}}};
    return std::make_shared<const Terrain>(bounds, std::vector<bool>(), std::move(source));
}

NearTerrain::NearTerrain(const Terrain& terrain)
    : btBvhTriangleMeshShape(terrain.m_triangles.get(), terrain.m_shape->usesQuantizedAabbCompression(), false),
      m_source(terrain.m_source) {
    setOptimizedBvh(terrain.m_shape->getOptimizedBvh());
    setTriangleInfoMap(terrain.m_edges.get());
}

void NearTerrain::Near::giveTo(btTriangleCallback& callback) const {
    std::array triangle{toBullet(corners[0]), toBullet(corners[1]), toBullet(corners[2])};
    callback.processTriangle(triangle.data(), 0, index);
}

struct NearTerrain::Gatherer final : btTriangleCallback {
    std::vector<Near>* near = nullptr;

    void processTriangle(btVector3* triangle, int /*part*/, int index) override {
        const glm::vec3 a = fromBullet(triangle[0]);
        const glm::vec3 b = fromBullet(triangle[1]);
        const glm::vec3 c = fromBullet(triangle[2]);
        near->push_back({{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))},
                         {a, b, c},
                         glm::normalize(glm::cross(b - a, c - a)),
                         index});
    }
};

void NearTerrain::gather(const btVector3& low, const btVector3& high, std::vector<Near>& near) const {
    Gatherer gatherer;
    gatherer.near = &near;
    btBvhTriangleMeshShape::processAllTriangles(&gatherer, low, high);
    std::ranges::sort(near, {}, &Near::index);
}

void NearTerrain::keepNear(const Bounds& needed) {
    constexpr float margin = 0.6F;    // m
    constexpr float lookAhead = 0.1F; // s
    if (glm::all(glm::greaterThanEqual(needed.low, m_kept.low)) &&
        glm::all(glm::lessThanEqual(needed.high, m_kept.high)))
        return;
    m_kept = {glm::min(needed.low, m_body.centre - m_body.reach()) + glm::min(m_velocity * lookAhead, 0.0F) - margin,
              glm::max(needed.high, m_body.centre + m_body.reach()) + glm::max(m_velocity * lookAhead, 0.0F) + margin};
    m_near.clear();
    Gatherer gatherer;
    gatherer.near = &m_near;
    if (m_source)
        return m_source(m_kept.low, m_kept.high, [&](const std::array<glm::vec3, 3>& corners) {
            Near{.corners = corners, .index = -1}.giveTo(gatherer);
        });
    gather(toBullet(m_kept.low), toBullet(m_kept.high), m_near);
}

bool NearTerrain::narrowTo(float gap) {
    const Bounds bounds{m_body.centre - m_body.reach() - gap, m_body.centre + m_body.reach() + gap};
    keepNear(bounds);
    m_isNarrowed = true;
    m_touching.clear();
    const glm::vec3 grown = m_body.half + gap;
    for (const Near& near : m_near)
        if (near.bounds.meets(bounds) &&
            std::abs(glm::dot(near.corners[0] - m_body.centre, near.normal)) <=
                glm::dot(glm::abs(near.normal * m_body.axes), grown) &&
            !m_body.isClearOf(near.corners, gap))
            m_touching.push_back(&near);
    return !m_touching.empty();
}

void NearTerrain::forTrianglesOn(const glm::vec3& from, const glm::vec3& to, btTriangleCallback& ray) {
    constexpr float slack = 0.02F; // m; Bullet's ray hits a triangle from a little outside its edges.
    const Bounds bounds{glm::min(from, to) - slack, glm::max(from, to) + slack};
    keepNear(bounds);
    for (const Near& near : m_near)
        if (near.bounds.meets(bounds) && std::abs(near.normal.y) > leastUpOfGround * 0.9F)
            near.giveTo(ray);
}

void NearTerrain::processAllTriangles(btTriangleCallback* callback, const btVector3& low, const btVector3& high) const {
    std::vector<Near> all;
    if (!m_isNarrowed)
        gather(low, high, all);
    for (const Near& near : all)
        near.giveTo(*callback);
    for (const Near* near : m_touching)
        near->giveTo(*callback);
}

} // namespace shakedown::car
