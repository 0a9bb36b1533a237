#include "panels/viewport/flat_picture.h"

#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QPainter>

namespace shakedown {
namespace {

class FlatPainter {
public:
    FlatPainter(const ViewFrame& frame, QImage& image)
        : m_frame(frame), m_theme(frame.request.isDark ? darkTheme() : lightTheme()), m_painter(&image),
          m_view(image.rect()),
          m_pixelsPerUnit(frame.camera.projection[1][1] * m_view.height() / 2 / frame.camera.distance()) {}

    void paint() {
        m_painter.fillRect(m_view, m_theme.field);
        paintGrid(false);
        m_painter.setRenderHint(QPainter::Antialiasing);
        for (const Shape& shape : m_frame.drawing.shapes)
            paintShape(shape);
        for (const Strokes& strokes : m_frame.drawing.strokes)
            paintStrokes(strokes);
        paintGrid(true);
    }

private:
    [[nodiscard]] QPointF onScreen(glm::vec3 point) const {
        constexpr double farOff = 1e6; // Qt's painter overflows beyond this many pixels.
        const glm::dvec3 offset =
            glm::clamp(glm::dvec3(point - m_frame.camera.target) * m_pixelsPerUnit, -farOff, farOff);
        return m_view.center() + QPointF(offset.x, -offset.y);
    }

    static QColor inkOf(Colour colour) { return QColor::fromRgbF(colour.r, colour.g, colour.b); }

    /// Paints the grid's lines, or else its numbers.
    void paintGrid(bool numbers) {
        const FlatPlane& plane = *m_frame.drawing.flat;
        const double spacing = niceCeiling(70 / m_pixelsPerUnit);
        const glm::dvec2 middle(m_frame.camera.target);
        const glm::dvec2 half = glm::dvec2(m_view.width(), m_view.height()) / 2.0 / m_pixelsPerUnit;
        m_painter.setPen(numbers ? m_theme.muted : withAlpha(m_theme.border, 150));
        for (int axis = 0; axis < 2; ++axis) {
            const double first = std::ceil((middle[axis] - half[axis]) / spacing);
            for (int line = 0; line <= 2 * half[axis] / spacing; ++line) {
                const double value = snapped((first + line) * spacing, spacing);
                const QPointF at = onScreen(glm::vec3(static_cast<float>(value)));
                const QString text = qt(roundedText(axis == 1 && plane.isYDown ? -value : value, 7) +
                                        (line == 1 ? " " + plane.unit : ""));
                if (!numbers)
                    m_painter.drawLine(axis == 0 ? QLineF(at.x(), 0, at.x(), m_view.height())
                                                 : QLineF(0, at.y(), m_view.width(), at.y()));
                else if (axis == 0 ? at.x() > 30 : at.y() > 60 && at.y() < m_view.height() - 18)
                    m_painter.drawText(axis == 0 ? QPointF(at.x() + 4, m_view.height() - 5) : QPointF(5, at.y() - 4),
                                       text);
            }
        }
    }

    void paintShape(const Shape& shape) {
        QPolygonF outline;
        for (const Mesh::Vertex& vertex : shape.mesh->vertices)
            outline << onScreen(shape.pose * glm::vec4(vertex.position, 1));
        if (outline.empty() || !outline.boundingRect().adjusted(-1, -1, 1, 1).intersects(m_view))
            return;
        const bool isGhost = shape.finish == Shape::Finish::Ghost;
        const bool isFaint = isGhost || shape.finish == Shape::Finish::Tint;
        const QColor ink = isGhost ? m_theme.text : inkOf(shape.mesh->vertices.front().colour);
        m_painter.setPen(
            QPen(withAlpha(ink, isGhost ? 170 : 255), isFaint ? 1 : 1.3, isFaint ? Qt::DashLine : Qt::SolidLine));
        m_painter.setBrush(withAlpha(ink, isFaint ? 30 : 110));
        // A dashed outline costs as much as its whole length, even where that is out of sight.
        const QRectF near = m_view.adjusted(-4, -4, 4, 4);
        m_painter.drawPolygon(isFaint && !near.contains(outline.boundingRect()) ? outline.intersected(near) : outline);
    }

    void paintStrokes(const Strokes& strokes) {
        for (const Strokes::Line& line : strokes.lines) {
            m_painter.setPen(QPen(inkOf(line.colour),
                                  strokes.solid ? std::clamp(2 * strokes.radius * m_pixelsPerUnit, 3.0, 7.0) : 1.5,
                                  Qt::SolidLine, Qt::RoundCap));
            line.from == line.to ? m_painter.drawPoint(onScreen(line.from))
                                 : m_painter.drawLine(onScreen(line.from), onScreen(line.to));
        }
    }

    const ViewFrame& m_frame;
    const Theme& m_theme;
    QPainter m_painter;
    QRectF m_view;
    double m_pixelsPerUnit;
};

} // namespace

QImage flatPictureOf(const ViewFrame& frame) {
    QImage image(frame.request.pixels, QImage::Format_RGB32);
    FlatPainter(frame, image).paint();
    return image;
}

} // namespace shakedown
