#pragma once

#include "core/draw/mesh.h"
#include "core/geometry/path.h"

namespace shakedown::hill {

/// Hills around a road. They follow the road's height, get rougher further from it, and never rise through it.
class Terrain {
public:
    /// `clearance` is how far from the centre line the ground must stay below the road.
    Terrain(const Path& path, float clearance);

    [[nodiscard]] float heightAt(glm::vec3 place) const;
    /// The ground in square tiles, so that a view can leave out those that it cannot see.
    [[nodiscard]] std::vector<Mesh> tiles() const;

private:
    [[nodiscard]] glm::vec2 cornerAt(int row, int column) const;
    [[nodiscard]] std::size_t indexOf(int row, int column) const {
        return static_cast<std::size_t>(row) * m_columns + column;
    }
    void followRoad(const Path& path);
    void cutForRoad(const Path& path, float clearance);

    glm::vec2 m_origin{};
    float m_cell = 1;
    int m_rows = 0;
    int m_columns = 0;
    std::vector<float> m_heights;
    std::vector<float> m_ruggedness; ///< From 0 beside the road to 1 on the hilltops.
};

/// Smooth noise from 0 to 1, with features about one unit wide.
float valueNoise(glm::vec2 place);

} // namespace shakedown::hill
