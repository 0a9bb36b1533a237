#include "sim/hill/look/terrain.h"

#include "core/base/random.h"

#include <algorithm>
#include <cmath>

namespace shakedown::hill {
namespace {

constexpr float margin = 420;       // m of land around the road.
constexpr float finestCell = 12;    // m
constexpr float mostCells = 26'000; // As many as a software renderer can handle.
constexpr int tileCells = 16;
constexpr int heightSamples = 160;
constexpr float belowRoad = 0.9F; // m; covers the sag of a cell's straight edge under a crest.

glm::vec2 level(glm::vec3 place) {
    return {place.x, place.z};
}

Colour groundColour(glm::vec2 place, float ruggedness) {
    const Colour meadow = glm::mix(rgb(0x5d9444), rgb(0x8fb455), valueNoise(place / 70.0F));
    const Colour slope = glm::mix(meadow, rgb(0x477a45), glm::smoothstep(0.1F, 0.45F, ruggedness));
    return glm::mix(slope, rgb(0x8d9088), glm::smoothstep(0.6F, 0.9F, ruggedness));
}

} // namespace

float valueNoise(glm::vec2 place) {
    const glm::vec2 cell = glm::floor(place);
    const glm::vec2 share = glm::smoothstep(0.0F, 1.0F, place - cell);
    const auto at = [&](int dx, int dy) {
        return static_cast<float>(
            Random(static_cast<std::int64_t>(cell.x) + dx, static_cast<std::int64_t>(cell.y) + dy).next());
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x), share.y);
}

Terrain::Terrain(const Path& path, float clearance) {
    glm::vec2 low = level(path.points.front());
    glm::vec2 high = low;
    for (const glm::vec3& point : path.points) {
        low = glm::min(low, level(point));
        high = glm::max(high, level(point));
    }
    const glm::vec2 size = high - low + 2 * margin;
    m_origin = low - margin;
    m_cell = std::max(finestCell, std::sqrt(size.x * size.y / mostCells));
    m_columns = static_cast<int>(size.x / m_cell) + 2;
    m_rows = static_cast<int>(size.y / m_cell) + 2;
    followRoad(path);
    cutForRoad(path, clearance);
}

glm::vec2 Terrain::cornerAt(int row, int column) const {
    return m_origin + glm::vec2(column, row) * m_cell;
}

void Terrain::followRoad(const Path& path) {
    std::vector<glm::vec3> samples;
    samples.reserve(heightSamples + 1);
    for (int i = 0; i <= heightSamples; ++i)
        samples.push_back(path.at(path.length() * i / heightSamples).position);
    for (int row = 0; row < m_rows; ++row) {
        for (int column = 0; column < m_columns; ++column) {
            const glm::vec2 place = cornerAt(row, column);
            float heights = 0;
            float weights = 0;
            float nearest = 1e18F;
            for (const glm::vec3& sample : samples) {
                const float square = glm::dot(level(sample) - place, level(sample) - place);
                const float weight = 1e6F / ((square + 100) * (square + 100));
                heights += sample.y * weight;
                weights += weight;
                nearest = std::min(nearest, square);
            }
            const float away = std::sqrt(nearest);
            const float peaks = valueNoise(place / 310.0F) * 0.7F + valueNoise(place / 95.0F) * 0.3F;
            const float ruggedness = glm::smoothstep(40.0F, margin, away) * peaks * peaks * 1.7F;
            const float knolls = glm::smoothstep(15.0F, 70.0F, away) * (valueNoise(place / 45.0F) - 0.4F) * 11;
            m_heights.push_back(heights / weights + ruggedness * 130 + knolls);
            m_ruggedness.push_back(ruggedness);
        }
    }
}

void Terrain::cutForRoad(const Path& path, float clearance) {
    constexpr double runOut = 120;                  // m past each end.
    const float reach = clearance + m_cell * 1.42F; // Any cell with a corner this near can lie under the road.
    const double step = std::max<double>(path.spacing, m_cell / 8);
    for (int i = 0; i * step < path.length() + 2 * runOut; ++i) {
        const Path::Frame frame = path.at(i * step - runOut);
        const glm::ivec2 low = glm::max(glm::ivec2((level(frame.position) - reach - m_origin) / m_cell), 0);
        const glm::ivec2 high = glm::ivec2((level(frame.position) + reach - m_origin) / m_cell) + 1;
        for (int row = low.y; row <= std::min(high.y, m_rows - 1); ++row) {
            for (int column = low.x; column <= std::min(high.x, m_columns - 1); ++column) {
                const glm::vec2 offset = cornerAt(row, column) - level(frame.position);
                float& height = m_heights[indexOf(row, column)];
                if (glm::length(offset) < reach && std::abs(glm::dot(offset, level(frame.forward))) < 2 * step)
                    height = std::min(height, frame.position.y - belowRoad);
            }
        }
    }
}

float Terrain::heightAt(glm::vec3 place) const {
    const glm::vec2 grid =
        glm::clamp((level(place) - m_origin) / m_cell, glm::vec2(0), glm::vec2(m_columns, m_rows) - 1.001F);
    const glm::ivec2 cell(grid);
    const glm::vec2 share = grid - glm::vec2(cell);
    const auto at = [&](int dx, int dy) { return m_heights[indexOf(cell.y + dy, cell.x + dx)]; };
    // Interpolate on the same two triangles that `Mesh::joinGrid` makes.
    if (share.x + share.y <= 1)
        return at(0, 0) + (at(1, 0) - at(0, 0)) * share.x + (at(0, 1) - at(0, 0)) * share.y;
    return at(1, 1) + (at(0, 1) - at(1, 1)) * (1 - share.x) + (at(1, 0) - at(1, 1)) * (1 - share.y);
}

std::vector<Mesh> Terrain::tiles() const {
    std::vector<Mesh> tiles;
    for (int top = 0; top + 1 < m_rows; top += tileCells) {
        for (int left = 0; left + 1 < m_columns; left += tileCells) {
            const int rows = std::min(tileCells + 1, m_rows - top);
            const int columns = std::min(tileCells + 1, m_columns - left);
            Mesh& tile = tiles.emplace_back();
            for (int i = 0; i < rows * columns; ++i) {
                const glm::vec2 place = cornerAt(top + i / columns, left + i % columns);
                const std::size_t index = indexOf(top + i / columns, left + i % columns);
                tile.vertices.push_back(
                    {{place.x, m_heights[index], place.y}, groundColour(place, m_ruggedness[index])});
            }
            tile.joinGrid(rows, columns);
        }
    }
    return tiles;
}

} // namespace shakedown::hill
