#pragma once

#include "core/tuning/tunable.h"
#include "panels/plots/lanes.h"

#include <QImage>
#include <QPainter>

namespace shakedown {

/// One colour for each channel, but where a plot holds one channel of several runs, one for each run.
QColor colourOf(const Curve& curve, const Lane& lane);
/// Solid for the open run, and a dash of its own for each compared one.
QPen penOf(const QColor& colour, std::size_t reference);

/// Draws lanes. The cost follows the pixels, not the rows: where rows crowd, it fills each column of pixels from their
/// least to their greatest, straight into an image, as QPainter takes fifty times as long over such a line.
class CurvePainter {
public:
    /// `across` and `up` are what `area` spans. A painter on an image must have 32 bits a pixel.
    void paint(QPainter& painter, const Lane& lane, const QRect& area, Range across, Range up);
    /// Fills in the crowded curves that `paint` left, on two threads. Their lanes must still exist.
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

    std::vector<std::vector<std::function<void()>>> m_fills; ///< By lane.
    std::shared_ptr<const PixelRows> m_rows;                 ///< Of the last axis and view, which most curves share.
    Axis m_rowsAxis;
    Range m_rowsView;
};

} // namespace shakedown
