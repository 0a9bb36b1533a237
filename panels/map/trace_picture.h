#pragma once

#include "panels/map/map_view.h"

class QPainter;

namespace shakedown {

void paintTraces(QPainter& painter, const Traces& traces, const MapView& view);
/// The id of the trace at `pixel`, from the topmost group that has a trace there.
std::optional<int> traceAt(const Traces& traces, const MapView& view, QPointF pixel);

} // namespace shakedown
