#pragma once

#include "panels/map/map_view.h"

class QPainter;

namespace shakedown {

// Painting a map. None of this needs a display.

/// The view's `rasterOf`, and over it the lines, the traces and the marks, with a legend and a scale bar.
void paintMap(QPainter& painter, const Map& map, const MapView& view, const QImage& raster, const Traces& traces = {},
              bool withLegend = true);
/// The badges of the start and of the findings.
void paintMarks(QPainter& painter, const Map& map, const MapView& view);
void paintTitle(QPainter& painter, const std::string& name);
/// A ring round the spot, and the route to it.
void paintSpot(QPainter& painter, const Spot& spot, const MapView& view);

/// The mark under a pixel, if there is one.
const Finding* markAt(const Map& map, const MapView& view, QPointF pixel);

QImage pictureOf(const Map& map, const MapView& view, double ratio, const Traces& traces, bool withLegend = true,
                 const Spot* spot = nullptr);
/// All of it, in a picture of that width.
MapView wholeViewOf(const Map& map, double width);
/// Whole, once bare and once in each layer.
QImage layerSheetOf(const Map& map);
/// Each whole, under its name, one above another.
std::string mapAsPng(const std::vector<std::shared_ptr<const Map>>& maps,
                     const std::function<Traces(const Map&)>& tracesOn);

} // namespace shakedown
