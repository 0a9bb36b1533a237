#pragma once

#include "core/run/run.h"

#include <QColor>

// What a stack of plots shows, as plain data.
namespace shakedown {

struct Curve {
    Axis axis;
    Channel channel;
    bool pinned = false;
};

struct Lane {
    std::vector<Curve> curves;
    std::vector<Profile::Threshold> thresholds;
};

/// A vertical line. The first is the cursor, at which the values are read.
struct Marker {
    double position = 0;
    std::string label;
    QColor colour;
};

struct PlotPoint {
    double position = 0;
    double value = 0; ///< NaN breaks the line.
};

/// The points that draw `curve` from `from` to `to` over `pixels`. Where rows outnumber pixels, each pixel keeps its
/// least and greatest value, so that no spike is lost.
std::vector<PlotPoint> decimated(const Curve& curve, double from, double to, int pixels);

} // namespace shakedown
