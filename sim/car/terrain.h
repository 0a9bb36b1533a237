#pragma once

#include "sim/car/car.h"

#include <btBulletDynamicsCommon.h>

namespace shakedown::car {

/// cos 80°. A wheel that takes a wall for ground throws the car over it.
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

    TriangleSource m_source; ///< In place of the mesh.
    std::vector<glm::vec3> m_points;
    std::vector<int> m_corners;
    std::unique_ptr<btTriangleIndexVertexArray> m_triangles;
    std::unique_ptr<btBvhTriangleMeshShape> m_shape;
    std::unique_ptr<btTriangleInfoMap> m_edges = std::make_unique<btTriangleInfoMap>();
};

/// One car's view of a terrain. Left alone it is Bullet's own shape. Told where the car is, it keeps the triangles
/// near it, in the order that Bullet would give them, so that skipping the rest keeps the order of the sums.
class NearTerrain final : public btBvhTriangleMeshShape {
public:
    explicit NearTerrain(const Terrain& terrain);

    void follow(const Box& body, const glm::vec3& velocity) {
        m_body = body;
        m_velocity = velocity;
    }
    /// From now on the body meets only the triangles within `gap` of it. False if there are none.
    bool narrowTo(float gap);
    /// Gives `ray` the ground that the line may meet.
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

    /// Gathers them again if `needed` is no longer within the space that they came from.
    void keepNear(const Bounds& needed);

    const TriangleSource& m_source;
    Box m_body;
    glm::vec3 m_velocity{};
    Bounds m_kept;
    std::vector<Near> m_near;
    std::vector<const Near*> m_touching; ///< Good until the wheels next cast their rays.
    bool m_isNarrowed = false;
};

} // namespace shakedown::car
