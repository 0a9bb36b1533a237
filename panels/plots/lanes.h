#pragma once

#include "core/run/run.h"

#include <QColor>

// What a stack of plots shows, as plain data.
namespace shakedown {

struct Curve {
    Axis axis;
    Channel channel;
    std::size_t reference = 0; ///< Counts the compared runs from 1; 0 is a curve of the open run.
    std::string runName;       ///< Name of the compared run.
    bool isOnRight = false;    ///< It is drawn against the right axis.
};

struct Lane {
    std::vector<Curve> curves;
    std::vector<Profile::Threshold> thresholds;

    /// Unless some curve is on the right already, moves there those whose unit is not the first curve's.
    void separateUnits();
    [[nodiscard]] bool hasRightAxis() const { return std::ranges::any_of(curves, &Curve::isOnRight); }
    /// True if the lane holds only channels of named states, which are drawn as labelled strips.
    [[nodiscard]] bool isStates() const {
        return std::ranges::none_of(curves, [](const Curve& curve) { return curve.channel.info.states.empty(); });
    }
};

/// A vertical line on the plots. The first marker is the cursor, at which the values are read.
struct Marker {
    enum class Role { Cursor, SecondCursor, Bookmark };

    double position = 0;
    std::string label;
    QColor colour;
    Role role = Role::Cursor;
    std::vector<QPolygonF> silhouette; ///< Of the thing at the marker, in the coordinates of the first lane.
};

/// The rows under each pixel of a plot.
class PixelRows {
public:
    PixelRows(const Axis& axis, double from, double to, int pixels);

    [[nodiscard]] int pixels() const { return static_cast<int>(m_edges.size()) - 1; }
    [[nodiscard]] Rows under(int pixel) const { return {m_edges[pixel], m_edges[pixel + 1]}; }
    [[nodiscard]] Rows all() const { return {m_edges.front(), m_edges.back()}; }
    /// The axis position of a pixel's left edge.
    [[nodiscard]] double positionOf(int pixel) const { return m_from + m_width * pixel; }

private:
    double m_from;
    double m_width;
    std::vector<std::size_t> m_edges;
};

/// For each pixel, the least and greatest value under it, so that no spike is lost, extended to meet its neighbours. A
/// pixel with no row uses the line that passes through it. The extent is empty at a gap.
std::vector<Extent<double>> envelopeOf(const Curve& curve, const PixelRows& rows);

/// For each pixel, the state to show, or NaN at a gap. If a pixel covers several states, the new state is shown.
Numbers statesOf(const Curve& curve, const PixelRows& rows);

} // namespace shakedown
