#include "analysis/terrain/floor.h"

#include "analysis/driving/standing.h"

namespace shakedown::terrain {

namespace {

class GridFloor final : public Floor {
public:
    GridFloor(glm::vec2 anchor, float cell, std::function<float(glm::ivec2)> heightOf)
        : m_anchor(anchor), m_cell(cell), m_heightOf(std::move(heightOf)) {}

    [[nodiscard]] float heightAt(const glm::vec3& point) const override {
        const glm::vec2 place = (onPlan(point) - m_anchor) / m_cell;
        const glm::ivec2 node = cellUnder(place);
        const glm::vec2 share = place - glm::vec2(node);
        const bool isFar = share.x + share.y > 1;
        const glm::vec2 weights = isFar ? 1.0F - glm::vec2(share.y, share.x) : share;
        const float corner = m_heightOf(node + (isFar ? 1 : 0));
        // Skip a node with no weight, as its height may be missing.
        const auto riseTo = [&](glm::ivec2 step, float weight) {
            return weight > 1e-4F ? (m_heightOf(node + step) - corner) * weight : 0;
        };
        return corner + riseTo({1, 0}, weights.x) + riseTo({0, 1}, weights.y);
    }

    void forTriangles(const glm::vec3& low, const glm::vec3& high, const TriangleVisitor& visit) const override {
        constexpr int most = 400; // Limit on cells along a side, as a car that was flung has a huge box.
        const glm::ivec2 first = cellUnder((onPlan(low) - m_anchor) / m_cell);
        const glm::ivec2 last = glm::min(cellUnder((onPlan(high) - m_anchor) / m_cell), first + most);
        const auto at = [&](int x, int z) { return atHeight(m_anchor + glm::vec2(x, z) * m_cell, m_heightOf({x, z})); };
        for (int z = first.y; z <= last.y; ++z) {
            std::array<glm::vec3, 2> left{at(first.x, z), at(first.x, z + 1)};
            for (int x = first.x; x <= last.x; ++x) {
                const std::array right{at(x + 1, z), at(x + 1, z + 1)};
                for (const std::array<glm::vec3, 3>& corners :
                     {std::array{left[0], left[1], right[0]}, {right[0], left[1], right[1]}})
                    if (!std::isnan(corners[0].y + corners[1].y + corners[2].y))
                        visit(corners);
                left = right;
            }
        }
    }

private:
    glm::vec2 m_anchor;
    float m_cell;
    std::function<float(glm::ivec2)> m_heightOf;
};

class MeshFloor final : public Floor {
public:
    explicit MeshFloor(const std::shared_ptr<const TriangleMesh>& mesh)
        : m_collision(mesh, std::vector<Role>(mesh->parts.size()), 80) {}

    [[nodiscard]] float heightAt(const glm::vec3& point) const override {
        return driving::groundNear(m_collision, point, 1e9F).value_or(missing);
    }

    void forTriangles(const glm::vec3& low, const glm::vec3& high, const TriangleVisitor& visit) const override {
        for (const std::uint32_t triangle : m_collision.trianglesIn(onPlan(low), onPlan(high)))
            visit(m_collision.mesh().cornersOf(triangle));
    }

private:
    containment::Collision m_collision;
};

class RaisedFloor final : public Floor {
public:
    RaisedFloor(std::shared_ptr<const Floor> floor, float by) : m_floor(std::move(floor)), m_by(0, by, 0) {}

    [[nodiscard]] float heightAt(const glm::vec3& point) const override {
        return m_floor->heightAt(point - m_by) + m_by.y;
    }

    void forTriangles(const glm::vec3& low, const glm::vec3& high, const TriangleVisitor& visit) const override {
        m_floor->forTriangles(low - m_by, high - m_by, [&](const std::array<glm::vec3, 3>& corners) {
            visit({corners[0] + m_by, corners[1] + m_by, corners[2] + m_by});
        });
    }

private:
    std::shared_ptr<const Floor> m_floor;
    glm::vec3 m_by;
};

} // namespace

std::shared_ptr<const Floor> gridFloor(glm::vec2 anchor, float cell, std::function<float(glm::ivec2)> heightOf) {
    return std::make_shared<GridFloor>(anchor, cell, std::move(heightOf));
}

std::shared_ptr<const Floor> groundFloor(const std::shared_ptr<const Bake>& bake) {
    return gridFloor({}, bake->cell, [bake](glm::ivec2 node) { return bake->nodes[node].ground; });
}

std::shared_ptr<const Floor> topFloor(const std::shared_ptr<const Bake>& bake) {
    return gridFloor({}, bake->cell, [bake](glm::ivec2 node) { return bake->nodes[node].topOrGround(); });
}

std::shared_ptr<const Floor> planeFloor(float height) {
    constexpr float cell = 64; // m; Bullet loses precision on much larger triangles.
    return gridFloor({}, cell, [height](glm::ivec2) { return height; });
}

std::shared_ptr<const Floor> meshFloor(const std::shared_ptr<const TriangleMesh>& mesh) {
    return std::make_shared<MeshFloor>(mesh);
}

std::shared_ptr<const Floor> raisedFloor(std::shared_ptr<const Floor> floor, float by) {
    return by == 0 ? floor : std::make_shared<RaisedFloor>(std::move(floor), by);
}

} // namespace shakedown::terrain
