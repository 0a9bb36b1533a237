#pragma once

#include "core/run/map.h"

#include <QImage>
#include <QPointF>

#include <set>

namespace shakedown {

/// Which part of a map is in sight, with x to the right and z down, and what of it is shown.
struct MapView {
    static constexpr std::size_t topLevel = SIZE_MAX;

    QSizeF size;
    glm::dvec2 centre{};
    double metresPerPixel = 1;
    std::size_t level = topLevel; ///< From the bottom. Where a cell has fewer, its highest shows.
    std::optional<std::size_t> layer = 0;
    std::set<std::string> hiddenLines;

    [[nodiscard]] QPointF pixelOf(const glm::vec3& point) const;
    [[nodiscard]] glm::vec2 pointAt(QPointF pixel) const;
    /// Shows all of the map's own frame.
    void fit(const Map& map);
};

/// What a map holds at one place.
struct MapReading {
    std::optional<std::size_t> part;
    glm::vec3 position{}; ///< On the level that the view shows, or else on the backdrop.
    std::optional<float> value;

    [[nodiscard]] bool hasGround() const { return !std::isnan(position.y); }
};

MapReading readMap(const Map& map, const MapView& view, QPointF pixel);

/// The least and the greatest of a layer, as shown.
std::pair<float, float> rangeOf(const Map& map, std::size_t layer);
/// The backdrop from above, shaded, with the view's layer over it. `ratio` is device pixels to one of the view's.
QImage rasterOf(const Map& map, const MapView& view, double ratio, QColor empty);

} // namespace shakedown
