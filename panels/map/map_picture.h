#pragma once

#include "panels/map/map_view.h"

class QPainter;

namespace shakedown {

// Functions that paint a map. None of them needs a display.

/// Paints `raster` (from `rasterOf`), and over it the lines, traces and marks, with a legend and a scale bar.
void paintMap(QPainter& painter, const Map& map, const MapView& view, const QImage& raster, const Traces& traces = {},
              bool withLegend = true);
/// Paints the badges of the start and of the findings.
void paintMarks(QPainter& painter, const Map& map, const MapView& view);
void paintTitle(QPainter& painter, const std::string& name);
/// Paints a ring around the spot, and the route to it.
void paintSpot(QPainter& painter, const Spot& spot, const MapView& view);

/// The mark under a pixel, if there is one.
const Finding* markAt(const Map& map, const MapView& view, QPointF pixel);

QImage pictureOf(const Map& map, const MapView& view, double ratio, const Traces& traces, bool withLegend = true,
                 const Spot* spot = nullptr);
/// A view of the whole map, for a picture that is `width` pixels wide.
MapView wholeViewOf(const Map& map, double width);
/// A grid of pictures of the whole map: one with no layer, and then one for each layer.
QImage layerSheetOf(const Map& map);
/// A PNG of the whole of each map, titled with its name, one above another.
std::string mapAsPng(const std::vector<std::shared_ptr<const Map>>& maps,
                     const std::function<Traces(const Map&)>& tracesOn);

} // namespace shakedown
