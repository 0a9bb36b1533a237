#include "panels/viewport/ruler.h"

#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/viewport/picking.h"

namespace shakedown {

void Ruler::click(const ViewFrame& frame, QPointF point, QSizeF size) {
    if (m_ends.size() == 2)
        clear();
    const glm::vec3 sight = frame.camera.sightThrough(point, size);
    if (frame.drawing.flat)
        m_ends.push_back(frame.camera.eye - sight * (frame.camera.eye.z / sight.z));
    else if (const std::optional<Pick> pick = pickAt(frame, point, size))
        m_ends.push_back(std::ranges::count(frame.drawing.shapes, pick->id, &Shape::id) > 0
                             ? *positionOf(*pick, frame.drawing)
                             : pick->spot);
}

QString Ruler::text(const ViewFrame& frame) const {
    if (m_ends.size() < 2)
        return m_ends.empty() ? "Click the first point" : "Click the second point";
    const glm::vec3 way = m_ends[1] - m_ends[0];
    const double level = std::hypot(way.x, way.z);
    const std::string unit = frame.drawing.flat ? frame.drawing.flat->unit : "m";
    return qt(quantityText(glm::length(way), unit) + "  ·  " + roundedText(level) + " level, " +
              roundedText(std::abs(way.y), 3) + (way.y < 0 ? " down, " : " up, ") +
              fixedText(glm::degrees(std::atan2(std::abs(way.y), level)), 1) + "°");
}

void Ruler::paint(QPainter& painter, const ViewFrame& frame, QSizeF size) const {
    QPolygonF ends;
    for (const glm::vec3& end : m_ends)
        if (const auto at = frame.camera.project(end, size))
            ends << *at;
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 190), 4), QPen(QColor(0xffe14d), 2)}) {
        painter.setPen(pen);
        painter.setBrush(pen.color());
        painter.drawPolyline(ends);
        for (const QPointF& end : ends)
            painter.drawEllipse(end, 2.5, 2.5);
    }
    QRectF box({}, painter.fontMetrics().size(0, text(frame)) + QSize(16, 6));
    const QPointF middle = ends.size() == 2 ? (ends[0] + ends[1]) / 2 - QPointF(0, 18) : QPointF(size.width() / 2, 70);
    box.moveCenter({std::max(std::min(middle.x(), size.width() - box.width() / 2), box.width() / 2),
                    std::max(std::min(middle.y(), size.height() - 20), 60.0)});
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(currentTheme().panel, 235));
    painter.drawRoundedRect(box, 6, 6);
    painter.setPen(currentTheme().text);
    painter.drawText(box, Qt::AlignCenter, text(frame));
}

} // namespace shakedown
