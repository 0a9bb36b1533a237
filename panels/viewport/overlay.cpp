#include "panels/viewport/overlay.h"

#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/viewport/spot_overlay.h"

#include <QPainter>
#include <QtMath>

#include <ranges>

#include <cmath>

namespace shakedown {
namespace {

constexpr double overlayMargin = 8;
constexpr double legendWidth = 178;
constexpr float legibleWithin = 250; // m; further off, labels would hide what they name.

std::string readoutText(double value, const ChannelInfo& info) {
    if (info.namesState(value))
        return sampleText(value, info);
    if (info.unit.empty())
        return fixedText(value, value == std::floor(value) ? 0 : 2);
    return fixedText(value, std::abs(value) < 10 || info.unit == "$" ? 2 : 1) + (info.unit == "°" ? "" : " ") +
           info.unit;
}

class OverlayPainter {
public:
    OverlayPainter(QPainter& painter, const ViewFrame& frame, QSizeF size, const Run& run, double time)
        : m_painter(painter), m_frame(frame), m_request(frame.request), m_run(run), m_time(time), m_size(size) {}

    void paint() {
        m_painter.setRenderHint(QPainter::Antialiasing);
        const bool pictured = !m_frame.image.isNull();
        const bool fromAbove = m_request.rig.mode == CameraRig::Mode::Top;
        if (m_request.profile() && pictured && fromAbove)
            drawPath(
                [&](glm::vec3 point) { return m_frame.camera.project(point, m_size).value_or(QPointF(-1e4, -1e4)); }, 5,
                false);
        else if (m_request.profile() && (m_request.shows(mapLayer) || !pictured))
            drawMap(pictured);
        if (pictured && m_request.spot && m_request.shows(routeLayer))
            paintSpot(m_painter, *m_request.spot, m_frame.camera, m_size);
        if (pictured) {
            for (const Strokes& strokes : m_frame.drawing.strokes)
                if (strokes.isOnTop && !m_frame.drawing.flat)
                    drawStrokes(strokes);
            drawArrows();
            for (const Label& label : m_frame.drawing.labels)
                drawLabel(label);
        }
        if (m_request.shows(readoutsLayer))
            drawReadouts();
        if (m_request.shows(readoutsLayer))
            drawDials();
        if (pictured && !m_frame.drawing.caption.empty())
            drawCaption(qt(m_frame.drawing.caption));
        if (pictured)
            drawLegend();
    }

private:
    void plate(const QRectF& box) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(withAlpha(m_theme.panel, 225));
        m_painter.drawRoundedRect(box, 6, 6);
    }

    void drawStrokes(const Strokes& strokes) {
        const QRectF near = QRectF({}, m_size).adjusted(-1e4, -1e4, 1e4, 1e4);
        for (const Strokes::Line& line : strokes.lines) {
            const auto from = m_frame.camera.project(line.from, m_size);
            const auto to = m_frame.camera.project(line.to, m_size);
            if (!from || !to || !near.contains(*from) || !near.contains(*to))
                continue;
            m_painter.setPen(QPen(QColor::fromRgbF(line.colour.r, line.colour.g, line.colour.b),
                                  strokes.solid ? 4.5 : 1.5, Qt::SolidLine, Qt::RoundCap));
            m_painter.drawLine(*from, *to + QPointF(0.01, 0)); // A line of no length would leave no dot.
        }
    }

    void drawLabel(const Label& label) {
        const auto at = m_frame.camera.project(label.at, m_size);
        if (!at || (!m_frame.drawing.flat && glm::distance(label.at, m_frame.camera.eye) > legibleWithin))
            return;
        QRectF box(0, 0, m_painter.fontMetrics().horizontalAdvance(qt(label.text)) + 12, 17);
        box.moveCenter(*at - QPointF(0, 8));
        if (std::ranges::any_of(m_labelled, [&](const QRectF& earlier) { return earlier.intersects(box); }))
            return;
        m_labelled.push_back(box);
        plate(box);
        m_painter.setPen(m_theme.text);
        m_painter.drawText(box, Qt::AlignCenter, qt(label.text));
    }

    void drawCaption(const QString& text) {
        const double left =
            overlayMargin + (m_frame.drawing.arrows.empty() ? 0 : legendWidth + 24); // Right of the arrows' legend.
        const QMarginsF padding(8, 4, 8, 4);
        const QRectF room = QRectF(QPointF(left, m_size.height() / 2),
                                   QPointF(m_size.width() - overlayMargin, m_size.height() - overlayMargin)) -
                            padding;
        constexpr int placing = Qt::AlignLeft | Qt::AlignBottom | Qt::TextWordWrap;
        const QRectF box = m_painter.boundingRect(room, placing, text);
        if (box.width() > room.width() || box.height() > room.height())
            return; // A caption this large would hide the picture.
        plate(box + padding);
        m_painter.setPen(m_theme.text);
        m_painter.drawText(room, placing, text);
    }

    void drawLegend() {
        const std::vector<Swatch>& legend = m_frame.drawing.legend;
        const auto widthOf = [&](const Swatch& swatch) {
            return m_painter.fontMetrics().horizontalAdvance(qt(swatch.meaning)) + 26;
        };
        QRectF box(0, 0, 4, 22);
        for (const Swatch& swatch : legend)
            box.setWidth(box.width() + widthOf(swatch));
        box.moveBottomRight(
            {m_size.width() - overlayMargin, m_size.height() - overlayMargin - (m_frame.drawing.flat ? 14 : 0)});
        if (legend.empty() || box.left() < overlayMargin)
            return;
        plate(box);
        for (const Swatch& swatch : legend) {
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(QColor::fromRgbF(swatch.colour.r, swatch.colour.g, swatch.colour.b));
            m_painter.drawEllipse(QPointF(box.left() + 13, box.center().y()), 4.5, 4.5);
            m_painter.setPen(m_theme.text);
            m_painter.drawText(box.adjusted(22, 0, 0, 0), Qt::AlignVCenter, qt(swatch.meaning));
            box.setLeft(box.left() + widthOf(swatch));
        }
    }

    void drawArrow(const QLineF& line, const QColor& colour) {
        const double head = std::min(line.length(), 10.0);
        const QPointF along = (line.p2() - line.p1()) / line.length();
        const QPointF across(-along.y(), along.x());
        const QPointF neck = line.p2() - along * head;
        m_painter.setPen(QPen(QColor(0, 0, 0, 150), 1));
        m_painter.setBrush(colour);
        m_painter.drawPolygon(
            QPolygonF({line.p1() + across * 2, neck + across * 2, neck + across * head * 0.6, line.p2(),
                       neck - across * head * 0.6, neck - across * 2, line.p1() - across * 2}));
    }

    /// Draws the arrows, and a legend of their values if the view is tall enough.
    void drawArrows() {
        constexpr double rowHeight = 16;
        const std::vector<Arrow>& arrows = m_frame.drawing.arrows;
        const double legendHeight =
            rowHeight * static_cast<double>(arrows.size() + (m_frame.ownerTitle.empty() ? 0 : 1)) + 10;
        const bool legend = !arrows.empty() && m_size.height() > legendHeight + 130;
        QRectF row(overlayMargin + 8, m_size.height() - overlayMargin - legendHeight + 5, legendWidth, rowHeight);
        if (legend)
            plate({overlayMargin, row.top() - 5, row.width() + 16, legendHeight});
        if (legend && !m_frame.ownerTitle.empty()) {
            m_painter.setPen(m_theme.text);
            m_painter.drawText(row, Qt::AlignVCenter, qt(m_frame.ownerTitle));
            row.translate(0, rowHeight);
        }
        for (const Arrow& arrow : arrows) {
            const Series series = findSeries(m_run, arrow.channel);
            const auto from = m_frame.camera.project(arrow.from, m_size);
            const auto to = m_frame.camera.project(arrow.to, m_size);
            if (series && from && to && QLineF(*from, *to).length() > 2)
                drawArrow({*from, *to}, darkTheme().of(series.channel->info)); // The brighter set, as the road is dark.
            if (!series || !legend)
                continue;
            m_painter.setPen(m_theme.of(series.channel->info));
            m_painter.drawText(row, Qt::AlignVCenter, qt(arrow.channel));
            m_painter.setPen(m_theme.text);
            m_painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight,
                               qt(fixedText(series.at(m_time), 2) + " " + series.channel->info.unit));
            row.translate(0, rowHeight);
        }
    }

    void drawReadouts() {
        const auto widthOf = [&](const std::string& name) {
            return std::max(70, m_painter.fontMetrics().horizontalAdvance(qt(name)) + 12);
        };
        Texts fitting;
        double width = 0;
        for (const std::string& name : m_run.readouts) {
            if (width + widthOf(name) > m_size.width() - overlayMargin - 284)
                break; // The camera buttons are there.
            fitting.push_back(name);
            width += widthOf(name);
        }
        if (fitting.empty())
            return;
        QRectF cell(m_size.width() - overlayMargin - width - 4, overlayMargin + 4, 0, 32);
        plate({cell.left() - 4, overlayMargin, width + 8, 40});
        const QFont plain = m_painter.font();
        QFont strong = plain;
        strong.setWeight(QFont::DemiBold);
        for (const std::string& name : fitting) {
            cell.setWidth(widthOf(name));
            const Series series = findSeries(m_run, name);
            const double value = series.at(m_time);
            m_painter.setPen(m_theme.muted);
            m_painter.drawText(cell, Qt::AlignHCenter | Qt::AlignTop, qt(name));
            m_painter.setFont(strong);
            m_painter.setPen(m_theme.text);
            m_painter.drawText(cell, Qt::AlignHCenter | Qt::AlignBottom,
                               qt(readoutText(value, series ? series.channel->info : ChannelInfo())));
            m_painter.setFont(plain);
            cell.translate(cell.width(), 0);
        }
    }

    /// Draws a dial for each read-out in degrees. 0 is on the left and 90 at the top, as in a rising and falling wave.
    void drawDials() {
        constexpr double radius = 30;
        QPointF centre(m_size.width() - overlayMargin - radius - 10, m_size.height() - overlayMargin - radius - 24);
        for (const std::string& name : m_run.readouts) {
            const Series series = findSeries(m_run, name);
            if (!series || series.channel->info.unit != "°")
                continue;
            plate({centre - QPointF(radius + 10, radius + 8), QSizeF(2 * radius + 20, 2 * radius + 32)});
            const auto toward = [](double degrees) {
                return QPointF(-std::cos(qDegreesToRadians(degrees)), -std::sin(qDegreesToRadians(degrees)));
            };
            m_painter.setBrush(Qt::NoBrush);
            m_painter.setPen(QPen(m_theme.muted, 1.2));
            m_painter.drawEllipse(centre, radius, radius);
            for (int degrees = 0; degrees < 360; degrees += 30)
                m_painter.drawLine(centre + toward(degrees) * radius,
                                   centre + toward(degrees) * (radius - (degrees % 90 == 0 ? 7 : 3)));
            m_painter.drawText(QRectF(centre.x() - radius - 10, centre.y() + radius + 3, 2 * radius + 20, 18),
                               Qt::AlignCenter, qt(name));
            m_painter.setPen(QPen(m_theme.of(series.channel->info), 3, Qt::SolidLine, Qt::RoundCap));
            if (const double angle = series.at(m_time); !std::isnan(angle))
                m_painter.drawLine(centre, centre + toward(angle) * (radius - 5));
            centre.rx() -= 2 * radius + 26;
        }
    }

    /// Draws the path's map in a corner if `inset`, or else over the whole view, for when there is no 3D picture.
    void drawMap(bool inset) {
        const PathPlan plan(*m_request.profile()->path);
        const QSizeF most =
            inset ? QSizeF(std::min(m_size.width() * 0.32, 270.0), m_size.height() * 0.36) : m_size - QSizeF(60, 150);
        const double scale =
            std::min(most.width() / std::max(plan.size.x, 1.0F), most.height() / std::max(plan.size.y, 1.0F));
        QRectF box(0, 0, plan.size.x * scale + 22, plan.size.y * scale + 22);
        box.moveBottomRight({m_size.width() - overlayMargin, m_size.height() - overlayMargin});
        if (inset)
            plate(box);
        else
            box.moveCenter({m_size.width() / 2, m_size.height() / 2 + 40});
        drawPath(
            [&](glm::vec3 point) {
                return box.center() +
                       QPointF(glm::dot(point - plan.centre, plan.across), glm::dot(point - plan.centre, plan.down)) *
                           scale;
            },
            inset ? 3.5 : 6, true);
    }

    /// Draws failed bands and riders at a fixed size in pixels, as they are too small to see from far away.
    void drawPath(const std::function<QPointF(glm::vec3)>& toScreen, double boldness, bool withLine) {
        const Profile& profile = *m_request.profile();
        const Path& path = *profile.path;
        const auto stroke = [&](double from, double to, const QPen& pen) {
            const int steps = std::clamp(static_cast<int>((to - from) / path.length() * 300), 1, 300);
            QPolygonF line;
            for (int step = 0; step <= steps; ++step)
                line << toScreen(path.at(from + (to - from) * step / steps).position);
            m_painter.setPen(pen);
            m_painter.drawPolyline(line);
        };
        if (withLine)
            stroke(0, path.length(), QPen(m_theme.muted, 1));
        for (const Band& band : profile.bands)
            if (band.severity == Severity::Failure && m_request.shows(bandsLayer))
                stroke(band.from, band.to + 0.1, QPen(m_theme.failure, boldness, Qt::SolidLine, Qt::RoundCap));
        for (const Profile::Rider& rider : std::views::reverse(profile.riders)) {
            const Series series = findSeries(m_run, rider.channel);
            if (std::isnan(series.at(m_time)))
                continue;
            m_painter.setPen(QPen(m_theme.panel, 1));
            m_painter.setBrush(m_theme.of(series.channel->info));
            m_painter.drawEllipse(toScreen(path.at(series.at(m_time)).position), boldness, boldness);
        }
    }

    std::vector<QRectF> m_labelled;
    QPainter& m_painter;
    const ViewFrame& m_frame;
    const ViewRequest& m_request;
    const Run& m_run;
    double m_time;
    QSizeF m_size;
    const Theme& m_theme = currentTheme();
};

} // namespace

void paintOverlay(QPainter& painter, const ViewFrame& frame, QSizeF size, const Run& run, double time) {
    OverlayPainter(painter, frame, size, run, time).paint();
}

} // namespace shakedown
