#include "panels/common/icons.h"

#include "panels/common/theme.h"

#include <QIconEngine>
#include <QPainter>

namespace shakedown {
namespace {

/// Draws the glyph in a box of 16 by 16 units.
void drawGlyph(QPainter& painter, Glyph glyph, const QColor& colour) {
    const auto line = [&](std::initializer_list<QPointF> points) { painter.drawPolyline(QPolygonF(QList(points))); };
    const auto solid = [&](std::initializer_list<QPointF> points) {
        painter.setBrush(colour);
        painter.drawPolygon(QPolygonF(QList(points)));
    };
    switch (glyph) {
    case Glyph::Run:
        return solid({{4.5, 3}, {13, 8}, {4.5, 13}});
    case Glyph::Pause:
        solid({{4.5, 3}, {6, 3}, {6, 13}, {4.5, 13}});
        return solid({{10, 3}, {11.5, 3}, {11.5, 13}, {10, 13}});
    case Glyph::StepBack:
        return line({{10, 4}, {6, 8}, {10, 12}});
    case Glyph::StepOn:
    case Glyph::Closed:
        return line({{6, 4}, {10, 8}, {6, 12}});
    case Glyph::Open:
        return line({{4, 6}, {8, 10}, {12, 6}});
    case Glyph::ToStart:
        line({{3.5, 4}, {3.5, 12}});
        return solid({{12, 4}, {6.5, 8}, {12, 12}});
    case Glyph::Loop:
        line({{2.5, 8}, {2.5, 5}, {13, 5}, {10.5, 2.5}});
        return line({{13.5, 8}, {13.5, 11}, {3, 11}, {5.5, 13.5}});
    case Glyph::Pin:
        line({{5, 2}, {11, 2}, {10, 3}, {10, 7}, {12.5, 10}, {3.5, 10}, {6, 7}, {6, 3}, {5, 2}});
        return line({{8, 10}, {8, 14.5}});
    case Glyph::Wheel:
        painter.drawEllipse(QPointF(8, 8), 6, 6);
        line({{2, 7.5}, {8, 8.5}, {14, 7.5}});
        return line({{8, 8.5}, {8, 14}});
    case Glyph::Reset:
        painter.drawArc(QRectF(3.5, 3.5, 9.5, 9.5), 150 * 16, -300 * 16);
        return line({{3.5, 2.5}, {3.7, 6.2}, {7.2, 6}});
    case Glyph::Pass:
        painter.drawEllipse(QPointF(8, 8), 6.5, 6.5);
        return line({{5, 8.2}, {7.2, 10.4}, {11, 5.8}});
    case Glyph::Fail:
        painter.drawEllipse(QPointF(8, 8), 6.5, 6.5);
        line({{5.7, 5.7}, {10.3, 10.3}});
        return line({{10.3, 5.7}, {5.7, 10.3}});
    case Glyph::Warn:
        line({{8, 2}, {14.5, 13.5}, {1.5, 13.5}, {8, 2}});
        line({{8, 6.5}, {8, 9}});
        return line({{8, 11.3}, {8, 11.4}});
    case Glyph::Pending:
        return painter.drawEllipse(QPointF(8, 8), 6.5, 6.5);
    case Glyph::Close:
        line({{4.5, 4.5}, {11.5, 11.5}});
        return line({{11.5, 4.5}, {4.5, 11.5}});
    case Glyph::Add:
        line({{8, 3}, {8, 13}});
        return line({{3, 8}, {13, 8}});
    case Glyph::Layers:
        line({{8, 2.5}, {14, 6}, {8, 9.5}, {2, 6}, {8, 2.5}});
        return line({{2, 9.8}, {8, 13.3}, {14, 9.8}});
    case Glyph::Record:
        painter.drawEllipse(QPointF(8, 8), 6, 6);
        painter.setBrush(colour);
        return painter.drawEllipse(QPointF(8, 8), 2.3, 2.3);
    case Glyph::Rows:
        line({{2.5, 3}, {13.5, 3}, {13.5, 13}, {2.5, 13}, {2.5, 3}});
        line({{2.5, 6.5}, {13.5, 6.5}});
        return line({{6.5, 3}, {6.5, 13}});
    case Glyph::Link:
        line({{6, 10}, {10, 6}});
        line({{7.5, 4.5}, {9.5, 2.5}, {12, 2.5}, {13.5, 4}, {13.5, 6.5}, {11.5, 8.5}});
        return line({{8.5, 11.5}, {6.5, 13.5}, {4, 13.5}, {2.5, 12}, {2.5, 9.5}, {4.5, 7.5}});
    case Glyph::Tick:
        return line({{4, 8.3}, {7, 11.3}, {12, 5}});
    case Glyph::Float:
        line({{7, 4}, {4, 4}, {4, 12}, {12, 12}, {12, 9}});
        return line({{8, 8}, {12.5, 3.5}});
    case Glyph::Save:
        line({{3, 3}, {11, 3}, {13, 5}, {13, 13}, {3, 13}, {3, 3}});
        return line({{5.5, 13}, {5.5, 9}, {10.5, 9}, {10.5, 13}});
    }
}

class GlyphEngine final : public QIconEngine {
public:
    explicit GlyphEngine(Glyph glyph) : m_glyph(glyph) {}

    [[nodiscard]] QIconEngine* clone() const override { return new GlyphEngine(m_glyph); }
    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State state) override {
        const Theme& theme = currentTheme();
        const QColor enabled = state == QIcon::On ? theme.accent : theme.text;
        paintGlyph(*painter, m_glyph, box, mode == QIcon::Disabled ? withAlpha(theme.muted, 130) : enabled);
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        if (pixmap.isNull())
            return pixmap;
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    Glyph m_glyph;
};

} // namespace

void paintGlyph(QPainter& painter, Glyph glyph, const QRectF& box, const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(box.topLeft());
    painter.scale(box.width() / 16, box.height() / 16);
    painter.setPen(QPen(colour, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(Qt::NoBrush);
    drawGlyph(painter, glyph, colour);
    painter.restore();
}

QIcon iconOf(Glyph glyph) {
    return QIcon(new GlyphEngine(glyph));
}

} // namespace shakedown
