#pragma once

#include "sim/car/car.h"

#include <btBulletDynamicsCommon.h>

namespace shakedown::car {

/// Smallest Y of a ground normal: cos 80°. A wheel that treats a wall as ground throws the car over the wall.
constexpr float leastUpOfGround = 0.17365F;

inline btVector3 toBullet(const glm::vec3& v) {
    return {v.x, v.y, v.z};
}
inline glm::vec3 fromBullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}
inline glm::mat3 fromBullet(const btMatrix3x3& m) {
    return {fromBullet(m.getColumn(0)), fromBullet(m.getColumn(1)), fromBullet(m.getColumn(2))};
}

class Terrain {
public:
    Terrain(const TriangleMesh& mesh, const std::vector<bool>& isSolid, TriangleSource source = {});

private:
    friend class NearTerrain;

    TriangleSource m_source; ///< If set, supplies the triangles instead of the mesh.
    std::vector<glm::vec3> m_points;
    std::vector<int> m_corners;
    std::unique_ptr<btTriangleIndexVertexArray> m_triangles;
    std::unique_ptr<btBvhTriangleMeshShape> m_shape;
    std::unique_ptr<btTriangleInfoMap> m_edges = std::make_unique<btTriangleInfoMap>();
};

/// One car's view of a terrain. By default it acts as Bullet's own shape. Given the car's position, it caches the
/// nearby triangles. They always come in the terrain's order, so skipping some keeps the order of floating-point sums.
class NearTerrain final : public btBvhTriangleMeshShape {
public:
    explicit NearTerrain(const Terrain& terrain);

    void follow(const Box& body, const glm::vec3& velocity) {
        m_body = body;
        m_velocity = velocity;
    }
    /// Limits the body's collisions to the triangles within `gap` metres of it. Returns false if there are none.
    bool narrowTo(float gap);
    /// Passes to `ray` each ground triangle that the segment may hit.
    void forTrianglesOn(const glm::vec3& from, const glm::vec3& to, btTriangleCallback& ray);

    void processAllTriangles(btTriangleCallback* callback, const btVector3& low, const btVector3& high) const override;

private:
    struct Bounds {
        glm::vec3 low{1};
        glm::vec3 high{-1};

        [[nodiscard]] bool meets(const Bounds& other) const {
            return low.x <= other.high.x && high.x >= other.low.x && low.z <= other.high.z && high.z >= other.low.z &&
                   low.y <= other.high.y && high.y >= other.low.y;
        }
    };
    struct Near {
        Bounds bounds;
        std::array<glm::vec3, 3> corners{};
        glm::vec3 normal{};
        int index = 0;

        void giveTo(btTriangleCallback& callback) const;
    };

    struct Gatherer;

    /// Puts the mesh's triangles near a box into `near`, which must be empty.
    void gather(const btVector3& low, const btVector3& high, std::vector<Near>& near) const;
    /// Refills the cache of nearby triangles if `needed` reaches outside the cached bounds.
    void keepNear(const Bounds& needed);

    const TriangleSource& m_source;
    Box m_body;
    glm::vec3 m_velocity{};
    Bounds m_kept;
    std::vector<Near> m_near;
    std::vector<const Near*> m_touching; ///< Points into `m_near`; valid until the wheels next cast their rays.
    bool m_isNarrowed = false;
};

} // namespace shakedown::car
