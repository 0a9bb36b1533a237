#include "panels/map/trace_picture.h"

#include "core/geometry/plan.h"

#include <QPainter>

namespace shakedown {

void paintTraces(QPainter& painter, const Traces& traces, const MapView& view) {
    const QRectF sight({0, 0}, view.size);
    QPolygonF line;
    for (const Traces::Group& group : traces.groups) {
        // Opacity falls as lines crowd: thousands of faint lines must not hide the map, but a few must still show.
        const auto crowd = static_cast<float>(static_cast<double>(group.lines.size()) * view.metresPerPixel);
        const QColor colour = QColor::fromRgbF(group.colour.r, group.colour.g, group.colour.b,
                                               group.isFaint ? std::clamp(900 / crowd, 0.06F, 0.45F) : 0.85F);
        QPen pen(colour, 1);
        pen.setCosmetic(true); // Qt draws one-pixel cosmetic lines many times faster than wider lines.
        painter.setPen(pen);
        painter.setBrush(colour);
        for (const Traces::Line& trace : group.lines) {
            line.clear();
            for (const glm::vec3& point : *trace.points)
                line << view.pixelOf(point);
            if (!sight.intersects(line.boundingRect().adjusted(-2, -2, 2, 2)))
                continue;
            painter.drawPolyline(line);
            if (!group.isFaint)
                painter.fillRect(QRectF(line.back() - QPointF(1.5, 1.5), QSizeF(3, 3)), colour);
        }
    }
}

std::optional<int> traceAt(const Traces& traces, const MapView& view, QPointF pixel) {
    constexpr double reach = 4; // Pixels.
    const glm::vec2 point = view.pointAt(pixel);
    std::optional<int> found;
    for (auto group = traces.groups.rbegin(); group != traces.groups.rend() && !found; ++group) {
        auto nearest = static_cast<float>(reach * view.metresPerPixel);
        for (const Traces::Line& trace : group->lines)
            for (std::size_t i = 1; i < trace.points->size(); ++i)
                if (const float away =
                        Segment{onPlan((*trace.points)[i - 1]), onPlan((*trace.points)[i])}.distanceTo(point);
                    away < nearest) {
                    nearest = away;
                    found = trace.id;
                }
    }
    return found;
}

} // namespace shakedown
