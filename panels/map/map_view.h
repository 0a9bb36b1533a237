#pragma once

#include "core/run/map.h"

#include <QImage>
#include <QPointF>

#include <set>

namespace shakedown {

/// Which part of a map is visible, with x to the right and z down, and which level, layer and lines are shown.
struct MapView {
    static constexpr std::size_t topLevel = SIZE_MAX;

    QSizeF size;
    glm::dvec2 centre{};
    double metresPerPixel = 1;
    std::size_t level = topLevel; ///< Counted from the bottom. A cell with fewer levels shows its highest.
    std::optional<std::size_t> layer = 0;
    std::set<std::string> hiddenLines;

    [[nodiscard]] QPointF pixelOf(const glm::vec3& point) const;
    [[nodiscard]] glm::vec2 pointAt(QPointF pixel) const;
    /// Centres and zooms the view to show the map's whole bounds.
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

/// The least and the greatest value of a layer, as shown to the user.
std::pair<float, float> rangeOf(const Map& map, std::size_t layer);
/// Draws the backdrop from above, shaded, with the view's layer over it. `ratio` is device pixels per view pixel.
QImage rasterOf(const Map& map, const MapView& view, double ratio, QColor empty);

} // namespace shakedown
