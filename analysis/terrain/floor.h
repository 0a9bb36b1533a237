#pragma once

#include "analysis/terrain/bake.h"
#include "core/geometry/surface.h"

namespace shakedown::terrain {

/// Something that a car can stand on.
class Floor {
public:
    virtual ~Floor() = default;
    /// Height of the level nearest to the point's own height; missing where there is no floor.
    [[nodiscard]] virtual float heightAt(const glm::vec3& point) const = 0;
    /// Visits the triangles in a box, and perhaps some more.
    virtual void forTriangles(const glm::vec3& low, const glm::vec3& high, const TriangleVisitor& visit) const = 0;
};

/// A floor of heights at the nodes of a grid. Each cell is two triangles, split from its +x corner to its +z corner.
std::shared_ptr<const Floor> gridFloor(glm::vec2 anchor, float cell, std::function<float(glm::ivec2 node)> heightOf);
std::shared_ptr<const Floor> groundFloor(const std::shared_ptr<const Bake>& bake);
std::shared_ptr<const Floor> topFloor(const std::shared_ptr<const Bake>& bake);
std::shared_ptr<const Floor> planeFloor(float height);
std::shared_ptr<const Floor> meshFloor(const std::shared_ptr<const TriangleMesh>& mesh);
std::shared_ptr<const Floor> raisedFloor(std::shared_ptr<const Floor> floor, float by);

} // namespace shakedown::terrain
