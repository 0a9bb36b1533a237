#include "panels/map/map_view.h"

#include "core/geometry/plan.h"
#include "core/telemetry/chunked.h"

#include <cmath>

namespace shakedown {
namespace {

/// A cell's value in a layer. A height is converted to the coordinates that the user knows.
float shownValue(const Map& map, const Map::Level& level, std::size_t layer, std::size_t cell) {
    const Space& space = map.backdrop->space;
    return map.layers[layer].isHeight ? level.heights[cell] + static_cast<float>(space.origin[space.heightAxis()] *
                                                                                 space.scale * space.heightSign())
                                      : level.values[layer][cell];
}

const Map::Level* shownLevel(const Map::Tile& tile, std::size_t cell, std::size_t wanted) {
    for (std::size_t level = std::min(wanted, tile.levels.size() - 1) + 1; level-- > 0;)
        if (!std::isnan(tile.levels[level].heights[cell]))
            return &tile.levels[level];
    return nullptr;
}

class MapRasteriser {
public:
    MapRasteriser(const Map& map, const MapView& view, double ratio, QColor empty)
        : m_map(map), m_view(view), m_image((view.size * ratio).toSize(), QImage::Format_RGB32),
          m_corner(view.pointAt({0, 0})), m_perMetre(static_cast<float>(ratio / view.metresPerPixel)),
          m_pixels(reinterpret_cast<QRgb*>(m_image.bits())),
          m_heights(static_cast<std::size_t>(m_image.width()) * m_image.height(), -1e30F) {
        m_image.fill(empty);
        m_image.setDevicePixelRatio(ratio);
    }

    QImage draw() {
        const TriangleMesh& mesh = *m_map.backdrop;
        for (const bool walls : {false, true})
            for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle)
                if (const std::optional<Colour>& colour = m_map.partColours[mesh.triangles[triangle].part])
                    drawTriangle(mesh.cornersOf(triangle), *colour, walls);
        const std::optional<std::size_t> layer = m_view.layer < m_map.layers.size() ? m_view.layer : std::nullopt;
        const std::pair range = layer ? rangeOf(m_map, *layer) : std::pair(0.0F, 0.0F);
        for (const Map::Tile& tile : m_map.tiles)
            drawTile(tile, layer, range);
        return m_image;
    }

private:
    static QRgb packed(const Colour& colour) {
        const glm::ivec3 levels = glm::clamp(colour, 0.0F, 1.0F) * 255.0F;
        return qRgb(levels.r, levels.g, levels.b);
    }
    [[nodiscard]] glm::vec2 pixelOf(glm::vec2 point) const { return (point - m_corner) * m_perMetre - 0.5F; }
    static int firstPixel(float from, int size) {
        return static_cast<int>(std::clamp(std::ceil(from), 0.0F, static_cast<float>(size)));
    }

    void plot(int x, int y, float height, QRgb colour) {
        if (const std::size_t at = static_cast<std::size_t>(y) * m_image.width() + x; height > m_heights[at]) {
            m_heights[at] = height;
            m_pixels[at] = colour;
        }
    }

    /// An upright triangle has no area from above, so its edges are drawn. `walls` selects upright ones or the rest.
    void drawTriangle(std::array<glm::vec3, 3> corners, const Colour& colour, bool walls) {
        glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        if ((normal.y * normal.y <= 0.04F * glm::dot(normal, normal)) != walls)
            return;
        for (glm::vec3& corner : corners)
            corner = atHeight(pixelOf(onPlan(corner)), corner.y);
        const auto [near, far] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
        const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
        if (far < 0 || right < 0 || near > static_cast<float>(m_image.height()) ||
            left > static_cast<float>(m_image.width()))
            return;
        if (walls) {
            for (std::size_t edge = 0; edge < 3; ++edge)
                drawEdge(corners.at(edge), corners.at((edge + 1) % 3), packed(colour * 0.35F));
            return;
        }
        normal = glm::normalize(normal.y < 0 ? -normal : normal);
        // The backdrop is greyed, so that the layers over it stand out.
        const QRgb shade = packed(glm::mix(colour, Colour(glm::dot(colour, Colour(0.3F, 0.55F, 0.15F))), 0.45F) *
                                  (0.3F + 0.62F * std::max(glm::dot(normal, glm::vec3(-0.5F, 0.7F, -0.5F)), 0.0F)));
        const glm::vec2 slope = -onPlan(normal) / normal.y / m_perMetre;
        for (int y = firstPixel(near, m_image.height()); y < firstPixel(far, m_image.height()); ++y) {
            const auto [from, to] = spanOf(corners, static_cast<float>(y));
            for (int x = firstPixel(from, m_image.width()), end = firstPixel(to, m_image.width()); x < end; ++x)
                plot(x, y, corners[0].y + glm::dot(slope, glm::vec2(x, y) - onPlan(corners[0])), shade);
        }
    }

    void drawEdge(const glm::vec3& from, const glm::vec3& to, QRgb colour) {
        const int axis = std::abs(to.x - from.x) > std::abs(to.z - from.z) ? 0 : 2;
        const int size = axis == 0 ? m_image.width() : m_image.height();
        for (int step = firstPixel(std::min(from[axis], to[axis]), size);
             step < firstPixel(std::max(from[axis], to[axis]), size); ++step) {
            const glm::vec3 point =
                glm::mix(from, to, (static_cast<float>(step) - from[axis]) / (to[axis] - from[axis])) +
                glm::vec3(0.5F, -0.3F, 0.5F);
            if (point.x >= 0 && point.z >= 0 && point.x < static_cast<float>(m_image.width()) &&
                point.z < static_cast<float>(m_image.height()))
                plot(static_cast<int>(point.x), static_cast<int>(point.z), point.y, colour);
        }
    }

    static QRgb painted(QRgb under, const Map::Layer& layer, float value, std::pair<float, float> range) {
        if (std::isnan(value) || std::abs(value) < layer.quiet)
            return under;
        const Colour colour =
            layer.classes.empty()
                ? rampColour((value - range.first) / (range.second - range.first + 1e-6F), layer.hasTwoHues())
                : layer.classes[static_cast<std::size_t>(value)].colour;
        return packed(glm::mix(rgb(under & 0xffffffU), colour, layer.classes.empty() ? 0.9F : 0.6F));
    }

    void drawTile(const Map::Tile& tile, std::optional<std::size_t> layer, std::pair<float, float> range) {
        const glm::vec2 from = pixelOf(m_map.pointOf(tile.at * Map::tileSide) - m_map.cell / 2);
        const glm::vec2 to = pixelOf(m_map.pointOf((tile.at + 1) * Map::tileSide) - m_map.cell / 2);
        const auto cellAlong = [&](int pixel, int axis) {
            return std::clamp(
                static_cast<int>((static_cast<float>(pixel) - from[axis]) / (to[axis] - from[axis]) * Map::tileSide), 0,
                Map::tileSide - 1);
        };
        for (int y = firstPixel(from.y, m_image.height()); y < firstPixel(to.y, m_image.height()); ++y) {
            for (int x = firstPixel(from.x, m_image.width()), end = firstPixel(to.x, m_image.width()); x < end; ++x) {
                const std::size_t cell = cellAlong(y, 1) * Map::tileSide + cellAlong(x, 0);
                const Map::Level* level = shownLevel(tile, cell, m_view.level);
                if (!level)
                    continue;
                QRgb& pixel = m_pixels[static_cast<std::size_t>(y) * m_image.width() + x];
                pixel = level->colours.empty() ? pixel : level->colours[cell] | 0xff000000U;
                if (layer)
                    pixel = painted(pixel, m_map.layers[*layer], shownValue(m_map, *level, *layer, cell), range);
            }
        }
    }

    const Map& m_map;
    const MapView& m_view;
    QImage m_image;
    glm::vec2 m_corner;
    float m_perMetre;
    QRgb* m_pixels;
    std::vector<float> m_heights;
};

} // namespace

QPointF MapView::pixelOf(const glm::vec3& point) const {
    return {(point.x - centre.x) / metresPerPixel + size.width() / 2,
            (point.z - centre.y) / metresPerPixel + size.height() / 2};
}

glm::vec2 MapView::pointAt(QPointF pixel) const {
    return centre + glm::dvec2(pixel.x() - size.width() / 2, pixel.y() - size.height() / 2) * metresPerPixel;
}

void MapView::fit(const Map& map) {
    const glm::dvec2 extent = onPlan(map.high - map.low);
    centre = onPlan(map.low + map.high) / 2.0F;
    metresPerPixel =
        std::max({extent.x / std::max(size.width() - 50, 20.0), extent.y / std::max(size.height() - 50, 20.0), 0.01});
    // The legend is on the right, so spare width goes to that side first.
    const double spare = (size.width() - 50 - extent.x / metresPerPixel) / 2;
    centre.x += std::clamp(std::min(spare, 170 - spare), 0.0, 85.0) * metresPerPixel;
}

MapReading readMap(const Map& map, const MapView& view, QPointF pixel) {
    const glm::vec2 point = view.pointAt(pixel);
    MapReading reading{.position = atHeight(point, missing)};
    const glm::ivec2 place = glm::round(glm::clamp((point - map.anchor) / map.cell, -1e9F, 1e9F));
    const glm::ivec2 within = place & (Map::tileSide - 1);
    const std::size_t cell = within.y * Map::tileSide + within.x;
    const auto tile = std::ranges::find(map.tiles, (place - within) / Map::tileSide, &Map::Tile::at);
    const Map::Level* level = tile == map.tiles.end() ? nullptr : shownLevel(*tile, cell, view.level);
    if (level && view.layer && !std::isnan(shownValue(map, *level, *view.layer, cell)))
        reading.value = shownValue(map, *level, *view.layer, cell);
    if (level)
        reading.position.y = level->heights[cell];
    const TriangleMesh& mesh = *map.backdrop;
    float nearest = 1e30F;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const std::array<glm::vec3, 3> corners = mesh.cornersOf(triangle);
        if (const auto [from, to] = spanOf(corners, point.y);
            point.x < from || point.x > to || !map.partColours[mesh.triangles[triangle].part])
            continue;
        const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        const float height = corners[0].y - glm::dot(onPlan(normal), point - onPlan(corners[0])) / normal.y;
        if (const float away = level ? std::abs(height - level->heights[cell]) : -height; away < nearest) {
            nearest = away;
            reading.part = mesh.triangles[triangle].part;
            reading.position.y = height;
        }
    }
    return reading;
}

std::pair<float, float> rangeOf(const Map& map, std::size_t layer) {
    if (const std::optional<Range>& range = map.layers[layer].range)
        return {range->low, range->high};
    Extent<float> extent;
    for (const Map::Tile& tile :
         map.layers[layer].classes.empty() ? std::span(map.tiles) : std::span<const Map::Tile>())
        for (const Map::Level& level : tile.levels)
            for (std::size_t cell = 0; cell < Map::tileCells; ++cell)
                extent.add(std::isnan(level.heights[cell]) ? level.heights[cell] : shownValue(map, level, layer, cell));
    return {extent.low, extent.high};
}

QImage rasterOf(const Map& map, const MapView& view, double ratio, QColor empty) {
    return MapRasteriser(map, view, ratio, empty).draw();
}

} // namespace shakedown
