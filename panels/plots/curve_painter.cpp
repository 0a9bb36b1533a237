#include "panels/plots/curve_painter.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <atomic>
#include <cmath>
#include <thread>

namespace shakedown {
namespace {

constexpr double curveWidth = 1.5;

/// The dash pattern of a compared run: pixels on, and pixels off.
std::pair<int, int> dashesOf(std::size_t reference) {
    constexpr std::array<std::pair<int, int>, 4> dashes{{{5, 3}, {2, 2}, {10, 3}, {3, 6}}};
    return dashes.at((reference - 1) % dashes.size());
}

/// `colour` over `below`, both premultiplied, with `share` from 0 to 256.
QRgb blended(QRgb below, QRgb colour, unsigned share) {
    constexpr unsigned mask = 0x00FF00FFU;
    const unsigned redBlue = ((colour & mask) * share + (below & mask) * (256 - share)) >> 8U;
    const unsigned alphaGreen = ((colour >> 8U) & mask) * share + ((below >> 8U) & mask) * (256 - share);
    return (redBlue & mask) | (alphaGreen & ~mask);
}

} // namespace

QColor colourOf(const Curve& curve) {
    return curve.reference == 0 ? currentTheme().of(curve.channel.info) : currentTheme().ofRun(curve.reference - 1);
}

QPen penOf(const QColor& colour, std::size_t reference) {
    if (reference == 0)
        return {colour, curveWidth};
    QPen pen(withAlpha(colour, 220), 1);
    pen.setDashPattern(
        {static_cast<double>(dashesOf(reference).first), static_cast<double>(dashesOf(reference).second)});
    pen.setCapStyle(Qt::FlatCap);
    return pen;
}

/// Direct access to an image's pixels, so that any thread can write to them.
struct CurvePainter::Pixels {
    explicit Pixels(QImage& image)
        : bits(reinterpret_cast<QRgb*>(image.bits())), stride(image.bytesPerLine() / 4), rect(image.rect()) {}

    QRgb* bits;
    std::ptrdiff_t stride;
    QRect rect;
};

struct CurvePainter::Frame {
    QRectF area;
    Range across;
    Range up;
    double scale; ///< Device pixels per plot pixel.

    [[nodiscard]] int columns() const { return std::max(1, static_cast<int>(std::lround(area.width() * scale))); }
    [[nodiscard]] double xOf(double position) const {
        return area.left() + std::clamp((position - across.low) / across.width(), -1e3, 1e3) * area.width();
    }
    /// Distance of `value` below the top of the area, in pixels.
    [[nodiscard]] double depthOf(double value) const {
        return std::clamp((up.high - value) / up.width(), -1e3, 1e3) * area.height();
    }
};

std::shared_ptr<const PixelRows> CurvePainter::rowsFor(const Axis& axis, const Frame& frame) {
    const bool sameTicks = axis.size() == m_rowsAxis.size() && axis.size() > 0 &&
                           axis.ticks.chunk(0).data() == m_rowsAxis.ticks.chunk(0).data();
    if (!m_rows || !sameTicks || frame.across != m_rowsView || frame.columns() != m_rows->pixels())
        m_rows = std::make_shared<const PixelRows>(m_rowsAxis = axis, (m_rowsView = frame.across).low,
                                                   frame.across.high, frame.columns());
    return m_rows;
}

void CurvePainter::paint(QPainter& painter, const Lane& lane, const QRect& area, Range across,
                         std::array<Range, 2> up) {
    auto* const image = dynamic_cast<QImage*>(painter.device());
    std::vector<std::function<void()>>& fills = m_fills.emplace_back();
    QRectF strip(area.left(), area.top(), area.width(), area.height() / static_cast<double>(lane.curves.size()));
    const bool hasDots =
        std::ranges::any_of(lane.curves, [](const Curve& curve) { return curve.channel.info.isScatter; });
    for (const Curve& curve : lane.curves) {
        const Frame frame{area, across, up.at(curve.isOnRight ? 1 : 0), image ? image->devicePixelRatio() : 2};
        const std::shared_ptr<const PixelRows> shared = rowsFor(curve.axis, frame);
        const PixelRows& rows = *shared;
        if (lane.isStates()) {
            drawStrip(painter, curve, rows, strip.adjusted(0, 1, 0, -1));
            strip.translate(0, strip.height());
        } else if (curve.channel.info.isScatter) {
            drawDots(painter, curve, rows.all(), frame);
        } else if (2 * rows.all().size() < static_cast<std::size_t>(area.width())) {
            drawLine(painter, curve, rows.all(), colourOf(curve), frame);
        } else if (image && !hasDots) { // A fill is heavier than a line, and would hide the dots.
            fills.emplace_back([=, &curve, pixels = Pixels(*image), colour = colourOf(curve)] {
                fillColumns(pixels, envelopeOf(curve, *shared), curve, colour, frame);
            });
        } else {
            drawOutline(painter, envelopeOf(curve, rows), curve, colourOf(curve), frame);
        }
    }
}

void CurvePainter::finish() {
    std::atomic_size_t next = 0;
    const auto work = [&] {
        for (std::size_t lane = 0; (lane = next++) < m_fills.size();)
            for (const auto& fill : m_fills[lane])
                fill();
    };
    std::erase_if(m_fills, [](const auto& fills) { return fills.empty(); });
    {
        const std::jthread helper = m_fills.size() > 1 ? std::jthread(work) : std::jthread();
        work();
    }
    m_fills.clear();
}

void CurvePainter::fillColumns(const Pixels& image, const std::vector<Extent<double>>& spans, const Curve& curve,
                               const QColor& colour, const Frame& frame) {
    const double factor = shownUnit(curve.channel.info.unit).factor;
    const double reach = (curve.reference == 0 ? curveWidth : 1.1) * frame.scale / 2;
    const auto [on, off] = curve.reference == 0 ? std::pair(1, 0) : dashesOf(curve.reference);
    const int widened = static_cast<int>(std::lround(frame.scale)) - 1;
    const QRgb solid = colour.rgb();
    const QRect box = QRectF(frame.area.topLeft() * frame.scale, frame.area.size() * frame.scale).toRect() & image.rect;
    const std::ptrdiff_t stride = image.stride;
    auto* const bits = image.bits + box.top() * stride + box.left();
    for (int x = 0; x < std::min(box.width(), frame.columns()); ++x) {
        Extent<double> span = spans[x];
        for (int other = std::max(x - widened, 0); other < x; ++other)
            span.add(spans[other]);
        if (span.empty())
            continue;
        const double top = std::max(frame.depthOf(span.high * factor) * frame.scale - reach, 0.0);
        const double bottom = std::min<double>(frame.depthOf(span.low * factor) * frame.scale + reach, box.height());
        // Dashes would turn a compared run's noisy band into stripes, so the band is drawn pale instead.
        const bool isBand = curve.reference > 0 && bottom - top > 7 * frame.scale;
        if (!(top < bottom) || (!isBand && static_cast<int>(x / frame.scale) % (on + off) >= on))
            continue;
        const double strength = isBand ? 140 : 256;
        const int first = static_cast<int>(top);
        const int last = static_cast<int>(std::ceil(bottom)) - 1;
        QRgb* pixel = bits + first * stride + x;
        *pixel = blended(*pixel, solid, static_cast<unsigned>((std::min(first + 1.0, bottom) - top) * strength));
        for (int y = first + 1; y < last; ++y) {
            pixel += stride;
            *pixel = isBand ? blended(*pixel, solid, 140) : solid;
        }
        if (last > first)
            pixel[stride] = blended(pixel[stride], solid, static_cast<unsigned>((bottom - last) * strength));
    }
}

void CurvePainter::drawOutline(QPainter& painter, const std::vector<Extent<double>>& spans, const Curve& curve,
                               const QColor& colour, const Frame& frame) {
    const double factor = shownUnit(curve.channel.info.unit).factor;
    painter.setPen(penOf(colour, curve.reference));
    painter.setBrush(withAlpha(colour, curve.reference == 0 ? 255 : 110));
    for (auto first = spans.begin(); first != spans.end();) {
        const auto end = std::find_if(first, spans.end(), std::mem_fn(&Extent<double>::empty));
        QPolygonF outline;
        for (auto span = first; span != end; ++span) {
            const double x = frame.area.left() + (static_cast<double>(span - spans.begin()) + 0.5) / frame.scale;
            outline.append({x, frame.area.top() + frame.depthOf(span->high * factor)});
            outline.prepend({x, frame.area.top() + frame.depthOf(span->low * factor)});
        }
        painter.drawPolygon(outline);
        first = std::find_if_not(end, spans.end(), std::mem_fn(&Extent<double>::empty));
    }
}

void CurvePainter::drawDots(QPainter& painter, const Curve& curve, Rows rows, const Frame& frame) {
    const QColor colour = withAlpha(currentTheme().of(curve.channel.info), curve.reference == 0 ? 200 : 70);
    for (std::size_t row = rows.first; row < rows.end; ++row)
        if (const double value = curve.channel.values[row]; !std::isnan(value))
            painter.fillRect(
                QRectF(frame.xOf(curve.axis.at(row)) - 1, frame.area.top() + frame.depthOf(value) - 1, 2, 2), colour);
}

void CurvePainter::drawLine(QPainter& painter, const Curve& curve, Rows rows, const QColor& colour,
                            const Frame& frame) {
    const Column& values = curve.channel.values;
    const double factor = shownUnit(curve.channel.info.unit).factor;
    const bool farApart = static_cast<double>(rows.size()) * 14 < frame.area.width();
    const auto isKnown = [&](std::size_t row) { return row < values.size() && !std::isnan(values[row]); };
    const auto pointOf = [&](std::size_t row) {
        return QPointF(frame.xOf(curve.axis.at(row)), frame.area.top() + frame.depthOf(values[row] * factor));
    };
    QList<QLineF> lines;
    QPolygonF joined;
    QPolygonF dots;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(penOf(colour, curve.reference));
    for (std::size_t row = std::max<std::size_t>(rows.first, 1) - 1; row < std::min(rows.end + 1, values.size());
         ++row) {
        if (!isKnown(row)) {
            painter.drawPolyline(std::exchange(joined, {}));
            continue;
        }
        const QPointF point = pointOf(row);
        if (farApart || (!isKnown(row - 1) && !isKnown(row + 1))) // A sample between two gaps has no line to show it.
            dots << point;
        if (curve.reference > 0) { // One polyline, so that the dashes continue across segments.
            joined << point;
        } else if (isKnown(row + 1)) { // Separate segments draw far faster than one wide polyline with joins.
            const QPointF corner = curve.channel.info.states.empty() ? point : QPointF(pointOf(row + 1).x(), point.y());
            lines << QLineF(corner, pointOf(row + 1));
            if (corner != point)
                lines << QLineF(point, corner);
        }
    }
    painter.drawPolyline(joined);
    painter.drawLines(lines);
    painter.setPen(QPen(colour, curve.reference == 0 ? 4 : 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawPoints(dots);
    painter.restore();
}

void CurvePainter::drawStrip(QPainter& painter, const Curve& curve, const PixelRows& rows, const QRectF& area) {
    const Theme& theme = currentTheme();
    const ChannelInfo& info = curve.channel.info;
    const Numbers states = statesOf(curve, rows);
    const double pixelWidth = area.width() / static_cast<double>(states.size());
    painter.setPen(theme.text);
    for (std::size_t first = 0, end = 0; first < states.size(); first = end) {
        for (end = first + 1; end < states.size() && states[end] == states[first];)
            ++end;
        if (!info.namesState(states[first]))
            continue;
        const QRectF box(area.left() + static_cast<double>(first) * pixelWidth, area.top(),
                         static_cast<double>(end - first) * pixelWidth, area.height());
        const bool isOff = info.isSwitch() && states[first] == 0;
        const QColor colour =
            isOff ? theme.border
                  : theme.of(
                        ChannelInfo{.colour = info.colour + (info.isSwitch() ? 0 : static_cast<int>(states[first]))});
        painter.fillRect(box, withAlpha(colour, box.width() < 4 && !isOff ? 255 : (curve.reference == 0 ? 115 : 60)));
        if (box.width() > 24)
            painter.drawText(box.adjusted(5, 0, 0, 0), Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(qt(onOneLine(sampleText(states[first], info))),
                                                              Qt::ElideRight, static_cast<int>(box.width()) - 7));
    }
}

} // namespace shakedown
