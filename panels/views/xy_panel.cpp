#include "panels/views/xy_panel.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/plots/axis_style.h"
#include "panels/plots/curve_painter.h"

#include <cmath>

namespace shakedown {
namespace {

/// Thins the rows: keeps those furthest left, right, down and up in each of up to 1,500 stretches, so no spike is lost.
std::vector<std::size_t> outermostRows(const Column& xs, const Column& ys, Rows rows) {
    constexpr std::size_t stretches = 1500;
    const std::size_t length = rows.size() / stretches + 1;
    std::vector<std::size_t> kept;
    for (std::size_t first = rows.first; first < rows.end; first += length) {
        std::array<double, 4> furthest{-unbounded, -unbounded, -unbounded, -unbounded};
        std::array<std::size_t, 4> at{first, first, first, first};
        for (std::size_t row = first; row < std::min(first + length, rows.end); ++row) {
            const std::array<double, 4> reach{-xs[row], xs[row], -ys[row], ys[row]};
            for (std::size_t side = 0; side < 4 && !std::isnan(reach[0] + reach[2]); ++side)
                if (reach[side] > furthest[side]) {
                    furthest[side] = reach[side];
                    at[side] = row;
                }
        }
        std::ranges::sort(at);
        std::ranges::unique_copy(at, std::back_inserter(kept));
    }
    return kept;
}

QPointF shownPoint(const std::vector<Channel>& channels, std::size_t row) {
    return {channels[0].values[row] * shownUnit(channels[0].info.unit).factor,
            channels[1].values[row] * shownUnit(channels[1].info.unit).factor};
}

QVector<QCPCurveData> curveThrough(const std::vector<Channel>& channels, const std::vector<std::size_t>& rows) {
    QVector<QCPCurveData> points;
    for (const std::size_t row : rows) {
        const QPointF point = shownPoint(channels, row);
        points.push_back({static_cast<double>(points.size()), std::isnan(point.y()) ? missing : point.x(),
                          std::isnan(point.x()) ? missing : point.y()});
    }
    return points;
}

} // namespace

XyPanel::XyPanel(Workbench& workbench)
    : ChannelView(workbench, "xy", {"X", "Y"}), m_plot(new QCustomPlot), m_dot(new QCPItemTracer(m_plot)),
      m_joined(new QCheckBox("Join")) {
    m_joined->setChecked(true);
    m_joined->setToolTip("Draw a line through the points, in order of time");
    addControl(m_joined);
    setPlot(m_plot, pictureOf(*m_plot));
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->setPlottingHint(QCP::phFastPolylines);
    m_plot->axisRect()->setMinimumMargins({0, 4, 8, 0});
    m_dot->setLayer("overlay");
    m_dot->setStyle(QCPItemTracer::tsCircle);
    m_dot->setSize(9);
    connect(m_joined, &QCheckBox::toggled, this, &LazyPanel::invalidate);
    connect(&workbench.cursor(), &TimeCursor::moved, this, &XyPanel::followCursor);
    connect(m_plot, &QCustomPlot::mouseWheel, this, [this] { m_zoomed = true; });
    connect(m_plot, &QCustomPlot::mouseDoubleClick, this, [this] {
        m_zoomed = false;
        m_plot->replot();
    });
    connect(m_plot, &QCustomPlot::afterLayout, this, &XyPanel::showAll);
    const auto pressedAt = std::make_shared<QPoint>();
    connect(m_plot, &QCustomPlot::mousePress, this, [pressedAt](QMouseEvent* event) { *pressedAt = event->pos(); });
    connect(m_plot, &QCustomPlot::mouseMove, this,
            [this](QMouseEvent* event) { m_zoomed |= event->buttons().testFlag(Qt::LeftButton); });
    connect(m_plot, &QCustomPlot::mouseRelease, this, [this, pressedAt](QMouseEvent* event) {
        if (event->button() == Qt::LeftButton && (event->pos() - *pressedAt).manhattanLength() < 4)
            visit(event->pos());
    });
}

Texts XyPanel::defaultChannels(const Outcome& outcome) const {
    if (outcome.path.size() < 2)
        return ChannelView::defaultChannels(outcome);
    // For a path, plot the two coordinates with the widest ranges.
    Texts sides = outcome.path;
    const auto spread = [&](const std::string& name) {
        const Channel& channel = *findSeries(outcome.run, name).channel;
        return channel.info.unit == "deg" ? unbounded : channel.values.extent().high - channel.values.extent().low;
    };
    if (sides.size() == 3)
        sides.erase(std::ranges::min_element(sides, {}, spread));
    return sides;
}

LatestJob::Work XyPanel::workFor(std::vector<Slice> slices) {
    return [this, slices = std::move(slices)](const Job&) {
        Thinned rows;
        for (const Slice& slice : slices)
            rows.push_back(outermostRows(slice.channels[0].values, slice.channels[1].values, slice.rows));
        return [this, slices, rows] { show(slices, rows); };
    };
}

void XyPanel::show(const std::vector<Slice>& slices, const Thinned& rows) {
    const Theme& theme = currentTheme();
    m_plot->clearPlottables();
    m_plot->setBackground(theme.panel);
    m_slice = slices.empty() ? std::nullopt : std::optional(slices.front());
    m_rows = slices.empty() ? std::vector<std::size_t>() : rows.front();
    m_zoomed &= std::exchange(m_shownSubject, subject()) == subject();
    for (std::size_t i = slices.size(); i-- > 0;) {
        const QVector<QCPCurveData> points = curveThrough(slices[i].channels, rows[i]);
        auto* curve = new QCPCurve(m_plot->xAxis, m_plot->yAxis);
        const QColor colour = theme.of(
            ChannelInfo{.colour = slices.front().channels[1].info.colour + static_cast<int>(slices[i].reference)});
        curve->data()->set(points, true);
        curve->setPen(QPen(withAlpha(colour, i == 0 ? 255 : 170), points.size() > 1500 || i > 0 ? 0 : 1.5));
        curve->setLineStyle(m_joined->isChecked() ? QCPCurve::lsLine : QCPCurve::lsNone);
        curve->setScatterStyle(
            m_joined->isChecked() ? QCPScatterStyle()
                                  : QCPScatterStyle(QCPScatterStyle::ssSquare, Qt::NoPen, withAlpha(colour, 150), 2.5));
    }
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        styleAxis(*axis, "", font());
        axis->setLabel(m_slice ? axisTitle(m_slice->channels[axis == m_plot->xAxis ? 0 : 1].info) : QString());
    }
    m_dot->setPen(QPen(theme.panel, 1.5));
    m_dot->setBrush(theme.text);
    std::string summary = m_slice ? counted(m_slice->rows.size(), "frame") + ". Click a point to go to its time."
                                  : "There are no channels to plot.";
    setSummary(summary);
    followCursor();
    m_plot->replot();
}

/// Fits the axes to the data. Two path coordinates with the same unit get the same scale, so that a circle is round.
void XyPanel::showAll() {
    if (m_zoomed || !m_slice)
        return;
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->rescale();
        axis->setRange(paddedRange({axis->range().lower, axis->range().upper}));
    }
    const Texts& path = workbench().outcome() ? workbench().outcome()->path : Texts();
    const auto isInPath = [&](const Channel& channel) {
        return std::ranges::count(path, channel.info.name) > 0 && channel.info.unit != "deg";
    };
    const std::vector<Channel>& channels = m_slice->channels;
    if (channels[0].info.unit != channels[1].info.unit || !std::ranges::all_of(channels, isInPath))
        return;
    const QRect area = m_plot->axisRect()->rect();
    const bool wider = m_plot->xAxis->range().size() / area.width() > m_plot->yAxis->range().size() / area.height();
    (wider ? m_plot->yAxis : m_plot->xAxis)->setScaleRatio(wider ? m_plot->xAxis : m_plot->yAxis);
}

void XyPanel::followCursor() {
    const QPointF point = m_slice ? shownPoint(m_slice->channels, m_slice->axis.rowAt(workbench().cursor().time()))
                                  : QPointF(missing, missing);
    m_dot->setVisible(!std::isnan(point.x() + point.y()));
    m_dot->position->setCoords(m_dot->visible() ? point : QPointF());
    if (!visibleRegion().isEmpty())
        m_plot->layer("overlay")->replot();
}

void XyPanel::visit(QPoint point) {
    const auto distance = [&](std::size_t row) {
        const QPointF at = shownPoint(m_slice->channels, row);
        const double pixels = std::hypot(m_plot->xAxis->coordToPixel(at.x()) - point.x(),
                                         m_plot->yAxis->coordToPixel(at.y()) - point.y());
        return std::isnan(pixels) ? unbounded : pixels;
    };
    if (const auto nearest = std::ranges::min_element(m_rows, {}, distance);
        nearest != m_rows.end() && distance(*nearest) < 30)
        workbench().focusOn({.time = m_slice->axis.at(*nearest)});
}

} // namespace shakedown
