#include "panels/viewport/spot_overlay.h"

#include <QPainter>

namespace shakedown {
namespace {

/// Projects a line in short pieces, so that only the parts behind the camera or far off the picture are left out.
void addProjected(glm::vec3 from, glm::vec3 to, const Camera& camera, QSizeF size, QList<QLineF>& lines) {
    constexpr float longestPiece = 2; // m
    const QRectF near = QRectF({}, size).adjusted(-size.width(), -size.height(), size.width(), size.height());
    const int pieces = static_cast<int>(std::min(glm::distance(from, to) / longestPiece, 200.0F)) + 1;
    std::optional<QPointF> before = camera.project(from, size);
    for (int piece = 1; piece <= pieces; ++piece) {
        const auto next =
            camera.project(glm::mix(from, to, static_cast<float>(piece) / static_cast<float>(pieces)), size);
        if (before && next && near.contains(*before) && near.contains(*next))
            lines << QLineF(*before, *next);
        before = next;
    }
}

void drawOutlined(QPainter& painter, const QList<QLineF>& lines, const QColor& colour, double width) {
    for (const auto& [ink, extra] : {std::pair(QColor(20, 20, 24), 2.0), {colour, 0.0}}) {
        painter.setPen(QPen(ink, width + extra, Qt::SolidLine, Qt::RoundCap));
        painter.drawLines(lines);
    }
}

} // namespace

void paintSpot(QPainter& painter, const Spot& spot, const Camera& camera, QSizeF size) {
    const QColor routeColour(0xffe14d);
    QList<QLineF> edge;
    for (const auto& [from, to] : spot.edge)
        addProjected(from, to, camera, size, edge);
    drawOutlined(painter, edge, QColor(0xff3b30), 3);
    QList<QLineF> route;
    for (std::size_t i = 1; i < spot.route.size(); ++i)
        addProjected(spot.route[i - 1], spot.route[i], camera, size, route);
    drawOutlined(painter, route, routeColour, 2);
    if (const auto at = camera.project(spot.at, size)) {
        painter.setPen(QPen(QColor(20, 20, 24), 1.5));
        painter.setBrush(routeColour);
        painter.drawEllipse(*at, 5, 5);
    }
}

} // namespace shakedown
