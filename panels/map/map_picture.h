#pragma once

#include "panels/map/map_view.h"

class QPainter;

namespace shakedown {

// Painting a map. None of this needs a display.

/// The raster, the lines and the marks, with a legend and a scale bar.
void paintMap(QPainter& painter, const Map& map, const MapView& view, double ratio);

/// A ring round the spot, and the route to it.
void paintSpot(QPainter& painter, const Spot& spot, const MapView& view);

/// The mark under a pixel, if there is one.
const Finding* markAt(const Map& map, const MapView& view, QPointF pixel);

/// Each whole, under its name, one above another.
std::string mapAsPng(const std::vector<std::shared_ptr<const Map>>& maps);

} // namespace shakedown
