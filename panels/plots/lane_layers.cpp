#include "panels/plots/lane_layers.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/plots/curve_painter.h"
#include "panels/plots/lane_plot.h"
#include "panels/plots/pointer_values.h"
#include "panels/plots/short_names.h"

#include <cmath>

namespace shakedown {
namespace {

double pixelOf(const QCPAxisRect& rect, QCPAxis::AxisType side, double coordinate) {
    return rect.axis(side)->coordToPixel(coordinate);
}

/// The y of a value of `curve`, which is in the channel's own unit.
double heightOf(const QCPAxisRect& rect, const Curve& curve, double value) {
    return pixelOf(rect, curve.isOnRight ? QCPAxis::atRight : QCPAxis::atLeft,
                   value * shownUnit(curve.channel.info.unit).factor);
}

class LaneLayer : public QCPLayerable {
public:
    LaneLayer(LanePlot& plot, const QString& layer) : QCPLayerable(&plot, layer), m_plot(plot) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    [[nodiscard]] const LanePlot& plot() const { return m_plot; }
    [[nodiscard]] const QCPAxisRect& rectOf(std::size_t lane) const { return *m_plot.axisRect(static_cast<int>(lane)); }

private:
    const LanePlot& m_plot;
};

class BandLayer final : public LaneLayer {
public:
    using LaneLayer::LaneLayer;

protected:
    void draw(QCPPainter* painter) override {
        const Range view = plot().view();
        const std::vector<Band> shown =
            bandsInSight(plot().bands(), view.low, view.high, view.width() / plot().width());
        for (std::size_t lane = 0; lane < plot().lanes().size(); ++lane) {
            painter->setClipRect(rectOf(lane).rect());
            for (const Severity severity : {Severity::Warning, Severity::Failure})
                for (const Band& band : shown)
                    if (band.severity == severity)
                        drawBand(*painter, rectOf(lane), band);
        }
    }

private:
    static void drawBand(QCPPainter& painter, const QCPAxisRect& rect, const Band& band) {
        const QColor colour = currentTheme().of(band.severity);
        const double left = pixelOf(rect, QCPAxis::atBottom, band.from);
        const double right = std::max(pixelOf(rect, QCPAxis::atBottom, band.to), left + 2);
        if (band.from == band.to && band.severity == Severity::Warning) { // A crease: a notch at the bottom.
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour);
            const double foot = rect.bottom() + 1;
            painter.drawPolygon(QPolygonF({{left - 4, foot}, {left + 4, foot}, {left, foot - 7}}));
            return;
        }
        const int alpha =
            band.severity == Severity::Warning ? 60 : (right - left < 4 ? 220 : (currentTheme().dark ? 95 : 60));
        const QRectF area(QPointF(std::max(left, -1e4), rect.top()), QPointF(std::min(right, 1e5), rect.bottom() + 1));
        painter.fillRect(area, currentTheme().panel); // Red over amber would be brown.
        painter.fillRect(area, withAlpha(colour, alpha));
    }
};

class CurveLayer final : public LaneLayer {
public:
    using LaneLayer::LaneLayer;

protected:
    void draw(QCPPainter* painter) override {
        painter->setFont(plot().font());
        for (std::size_t lane = 0; lane < plot().lanes().size(); ++lane) {
            const QCPAxisRect& rect = rectOf(lane);
            const QCPRange left = rect.axis(QCPAxis::atLeft)->range();
            const QCPRange right = rect.axis(QCPAxis::atRight)->range();
            painter->setClipRect(rect.rect());
            if (!rect.rect().isEmpty())
                m_curves.paint(*painter, plot().lanes()[lane], rect.rect(), plot().view(),
                               {{{left.lower, left.upper}, {right.lower, right.upper}}});
        }
        m_curves.finish();
    }

private:
    CurvePainter m_curves;
};

class ThresholdLayer final : public LaneLayer {
public:
    using LaneLayer::LaneLayer;

protected:
    void draw(QCPPainter* painter) override {
        QFont small = plot().font();
        small.setPointSizeF(small.pointSizeF() - 1.5);
        painter->setFont(small);
        for (std::size_t lane = 0; lane < plot().lanes().size(); ++lane)
            drawThresholds(*painter, rectOf(lane), plot().lanes()[lane]);
    }

private:
    /// Labels alternate above and below their lines, as two thresholds are often close together.
    static void drawThresholds(QCPPainter& painter, const QCPAxisRect& rect, const Lane& lane) {
        bool above = true;
        for (const Profile::Threshold& threshold : lane.thresholds) {
            const auto curve = std::ranges::find_if(
                lane.curves, [&](const Curve& other) { return other.channel.info.name == threshold.channel; });
            if (curve == lane.curves.end() || std::isnan(threshold.level))
                continue;
            const double y = heightOf(rect, *curve, threshold.level);
            if (y < rect.top() || y > rect.bottom())
                continue;
            painter.setPen(QPen(currentTheme().of(threshold.severity), 0, above ? Qt::DashLine : Qt::DotLine));
            painter.drawLine(QLineF(rect.left(), y, rect.right(), y));

            const QRectF room(rect.left(), above ? y - 16 : y + 1, rect.width() - 2, 15);
            const ShownUnit shown = shownUnit(curve->channel.info.unit);
            const QString label =
                qt(threshold.label + " " + fixedText(threshold.level * shown.factor, 2) + " " + shown.unit);
            painter.fillRect(painter.boundingRect(room, Qt::AlignRight | Qt::AlignVCenter, label),
                             withAlpha(currentTheme().panel, 200));
            painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter, label);
            above = !above;
        }
    }
};

class CursorLayer final : public LaneLayer {
public:
    using LaneLayer::LaneLayer;

    void draw(QCPPainter* painter) override {
        painter->setFont(plot().font());
        for (std::size_t lane = 0; lane < plot().lanes().size(); ++lane) {
            drawCaption(*painter, lane);
            for (std::size_t marker = plot().markers().size(); marker-- > 0;) {
                if (plot().markers()[marker].role == Marker::Role::Cursor)
                    drawMarker(*painter, lane, marker);
                else
                    drawMark(*painter, lane, plot().markers()[marker]);
            }
        }
        if (plot().lanes().empty()) {
            painter->setPen(currentTheme().muted);
            painter->drawText(plot().rect(), Qt::AlignCenter | Qt::TextWordWrap,
                              "Once there is a run, drag a channel here from Channels.");
        }
        if (const auto pointer = plot().pointer())
            paintPointerValues(*painter, plot(), *pointer);
        if (const auto lane = plot().dropLane())
            drawDropHint(*painter, *lane);
    }

private:
    [[nodiscard]] double valueOf(const Curve& curve, std::size_t marker) const {
        return marker < plot().markers().size()
                   ? Series{&curve.axis, &curve.channel}.at(plot().markers()[marker].position)
                   : missing;
    }

    struct Captions {
        QStringList names;
        bool hasValues = false;
        int spare = -1; ///< Pixels beside each name; negative if the names do not fit.
    };

    /// Picks the longest names that fit in `each` pixels per curve. Values are dropped first, as names matter more.
    [[nodiscard]] Captions captionsOf(const std::vector<const Curve*>& curves, const QFontMetrics& metrics,
                                      int each) const {
        QStringList names;
        for (const Curve* curve : curves)
            names << qt(curve->reference > 0
                            ? curve->runName
                            : curve->channel.info.name + (curve->runName.empty() ? "" : " against " + curve->runName));
        const bool namesRuns = std::ranges::any_of(curves, [](const Curve* curve) { return !curve->runName.empty(); });
        QList<QStringList> forms = namesRuns ? QList<QStringList>{names} : shorterFormsOf(names);
        for (const bool hasValues : {!plot().markers().empty() && !names.empty(), false}) {
            for (const QStringList& form : forms) {
                const int spare =
                    each - metrics.horizontalAdvance(form.join("")) / std::max(static_cast<int>(form.size()), 1);
                if (spare >= (hasValues ? 54 : 6))
                    return {form, hasValues, spare};
            }
            forms << (namesRuns ? names : initialsOf(names));
        }
        return {forms.back()};
    }

    void drawEntry(QCPPainter& painter, const Curve& curve, const QRect& room, QString name, bool hasValue) const {
        const ChannelInfo& info = curve.channel.info;
        const double number = valueOf(curve, 0);
        const bool bare = room.width() - painter.fontMetrics().horizontalAdvance(name) < 90 &&
                          shownUnit(info.unit).factor == 1 && info.states.empty(); // The axis shows the unit.
        const QFontMetrics metrics = painter.fontMetrics();
        name = metrics.elidedText(name + (curve.isOnRight ? " →" : ""), Qt::ElideRight, room.width() - 4);
        const QString value = metrics.elidedText(qt(bare ? roundedText(number) : onOneLine(sampleText(number, info))),
                                                 Qt::ElideRight, room.width() - metrics.horizontalAdvance(name) - 6);
        painter.setPen(colourOf(curve));
        painter.drawText(room, Qt::AlignVCenter, name);
        painter.setPen(currentTheme().text);
        painter.drawText(room.adjusted(metrics.horizontalAdvance(name) + 5, 0, 0, 0), Qt::AlignVCenter,
                         hasValue ? value : "");
    }

    /// The layout does not depend on the values, so that the names stay still while the values change.
    void drawCaption(QCPPainter& painter, std::size_t lane) const {
        const Lane& shown = plot().lanes()[lane];
        // The compared runs are named too, if the lane has one channel.
        std::vector<const Curve*> curves;
        const auto isAlike = [&](const Curve& curve) {
            return curve.channel.info.name == shown.curves.back().channel.info.name;
        };
        for (const Curve& curve : shown.curves)
            if (curve.reference == 0 || std::ranges::all_of(shown.curves, isAlike))
                curves.push_back(&curve);
        if (!shown.isStates())
            std::ranges::stable_sort(curves, {}, &Curve::reference);
        const int named = std::max(static_cast<int>(curves.size()), 1);
        const QCPAxisRect& rect = rectOf(lane);
        QRect room(
            rect.left(), rect.top() - laneCaptionHeight + 3,
            std::min((rect.width() - (lane == 0 && plot().canZoomOut() ? 70 : 0)) / named, named == 1 ? 420 : 210),
            laneCaptionHeight - 4);
        const Captions captions = captionsOf(curves, painter.fontMetrics(), room.width());
        for (qsizetype i = 0; i < captions.names.size(); ++i) {
            if (captions.spare >= 0)
                room.setWidth(painter.fontMetrics().horizontalAdvance(captions.names[i]) + captions.spare);
            drawEntry(painter, *curves[i], room, captions.names[i], captions.hasValues);
            room.translate(room.width(), 0);
        }
    }

    static void drawSilhouette(QCPPainter& painter, const QCPAxisRect& rect, const Marker& marker) {
        painter.save();
        painter.setClipRect(rect.rect());
        painter.setPen(QPen(marker.colour, 0));
        painter.setBrush(marker.colour);
        for (QPolygonF face : marker.silhouette) {
            for (QPointF& point : face)
                point = {pixelOf(rect, QCPAxis::atBottom, point.x()), pixelOf(rect, QCPAxis::atLeft, point.y())};
            painter.drawPolygon(face);
        }
        painter.restore();
    }

    void drawMarker(QCPPainter& painter, std::size_t lane, std::size_t number) const {
        const QCPAxisRect& rect = rectOf(lane);
        const Marker& marker = plot().markers()[number];
        if (!plot().view().contains(marker.position))
            return;
        const double x = pixelOf(rect, QCPAxis::atBottom, marker.position);
        painter.setPen(QPen(marker.colour, 0));
        painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()));
        if (lane == 0 && !marker.label.empty()) {
            const bool onLeft = x > rect.right() - 50;
            painter.drawText(
                QRectF(onLeft ? x - 105 : x + 5, rect.bottom() - 24 - 14 * static_cast<double>(number), 100, 14),
                onLeft ? Qt::AlignRight : Qt::AlignLeft, qt(marker.label));
        }
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        if (lane == 0)
            drawSilhouette(painter, rect, marker);
        painter.setPen(QPen(currentTheme().panel, 1));
        for (const Curve& curve : plot().lanes()[lane].curves) {
            const double y = heightOf(rect, curve, valueOf(curve, number));
            painter.setBrush(marker.label.empty() ? colourOf(curve) : marker.colour);
            if (curve.reference == 0 && y >= rect.top() && y <= rect.bottom() && marker.silhouette.empty() &&
                !plot().lanes()[lane].isStates())
                painter.drawEllipse(QPointF(x, y), 3.5, 3.5);
        }
        painter.restore();
    }

    /// Draws a bookmark, or the second cursor with the range between the two cursors.
    void drawMark(QCPPainter& painter, std::size_t lane, const Marker& marker) const {
        const QCPAxisRect& rect = rectOf(lane);
        const auto xOf = [&](double position) {
            return pixelOf(rect, QCPAxis::atBottom, std::clamp(position, plot().view().low, plot().view().high));
        };
        const double x = xOf(marker.position);
        const bool measures = marker.role == Marker::Role::SecondCursor;
        if (measures)
            painter.fillRect(
                QRectF(QPointF(x, rect.top()), QPointF(xOf(plot().markers().front().position), rect.bottom() + 1)),
                withAlpha(marker.colour, 30));
        if (!plot().view().contains(marker.position))
            return;
        painter.setPen(QPen(marker.colour, 0, measures ? Qt::SolidLine : Qt::DashLine));
        painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()));
        const QString label = painter.fontMetrics().elidedText(qt(onOneLine(marker.label)), Qt::ElideRight, 150);
        QRectF box(x + 1, measures ? rect.bottom() - 16 : rect.top(),
                   painter.fontMetrics().horizontalAdvance(label) + 8, 16);
        if (lane > 0 || label.isEmpty())
            return;
        if (box.right() > rect.right())
            box.moveRight(x - 1);
        painter.fillRect(box, withAlpha(currentTheme().panel, 215));
        painter.drawText(box, Qt::AlignCenter, label);
    }

    void drawDropHint(QCPPainter& painter, std::size_t lane) const {
        const Theme& theme = currentTheme();
        const QRect newPlot(0, plot().height() - laneCaptionHeight, plot().width(), laneCaptionHeight);
        painter.fillRect(newPlot, theme.field);
        painter.fillRect(lane < plot().lanes().size() ? rectOf(lane).rect() : newPlot, withAlpha(theme.accent, 60));
        painter.setPen(theme.text);
        painter.drawText(newPlot, Qt::AlignCenter, "Drop here for a new plot");
    }
};

} // namespace

std::function<void(QCPPainter&)> addLaneLayers(LanePlot& plot) {
    // The plot owns these layers.
    (new BandLayer(plot, "main"))->setObjectName("bands");
    (new CurveLayer(plot, "main"))->setObjectName("curves");
    (new ThresholdLayer(plot, "axes"))->setObjectName("thresholds");
    return [cursor = new CursorLayer(plot, "overlay")](QCPPainter& painter) { cursor->draw(&painter); };
}

} // namespace shakedown
