#pragma once

#include "core/tuning/tunable.h"
#include "panels/plots/lanes.h"

#include <QImage>
#include <QPainter>

namespace shakedown {

/// The channel's colour for the open run, and the run's own colour for a compared run.
QColor colourOf(const Curve& curve);
/// A solid pen for the open run, and a different dash pattern for each compared run.
QPen penOf(const QColor& colour, std::size_t reference);

/// Draws the curves of lanes, at a cost that depends on pixels and not on rows. Where rows are dense, it fills each
/// pixel column from the least to the greatest value, directly in the image: QPainter takes fifty times as long.
class CurvePainter {
public:
    /// `across` is the x range of `area`, and `up` its y range on each side. An image under the painter must be 32-bit.
    void paint(QPainter& painter, const Lane& lane, const QRect& area, Range across, std::array<Range, 2> up);
    /// Draws the dense curves that `paint` postponed, on two threads. Their lanes must still exist.
    void finish();

private:
    struct Frame;
    struct Pixels;

    std::shared_ptr<const PixelRows> rowsFor(const Axis& axis, const Frame& frame);
    static void fillColumns(const Pixels& image, const std::vector<Extent<double>>& spans, const Curve& curve,
                            const QColor& colour, const Frame& frame);
    static void drawOutline(QPainter& painter, const std::vector<Extent<double>>& spans, const Curve& curve,
                            const QColor& colour, const Frame& frame);
    static void drawDots(QPainter& painter, const Curve& curve, Rows rows, const Frame& frame);
    static void drawLine(QPainter& painter, const Curve& curve, Rows rows, const QColor& colour, const Frame& frame);
    static void drawStrip(QPainter& painter, const Curve& curve, const PixelRows& rows, const QRectF& area);

    std::vector<std::vector<std::function<void()>>> m_fills; ///< Postponed drawing of dense curves, by lane.
    std::shared_ptr<const PixelRows> m_rows; ///< Cached for the last axis and view, which most curves share.
    Axis m_rowsAxis;
    Range m_rowsView;
};

} // namespace shakedown
