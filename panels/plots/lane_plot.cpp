#include "panels/plots/lane_plot.h"

#include "core/base/text.h"
#include "core/tuning/units.h"
#include "panels/channels/channels_panel.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/plots/axis_style.h"
#include "panels/plots/lane_layers.h"

#include <cmath>

namespace shakedown {
namespace {

constexpr int leastLaneHeight = 62;
constexpr int axisHeight = 22;

constexpr int stripHeight = 18;

QString unitsOf(const Lane& lane, bool isRight) {
    Texts units;
    for (const Curve& curve : lane.curves)
        if (const std::string unit = shownUnit(curve.channel.info.unit).unit;
            curve.isOnRight == isRight && !unit.empty() &&
            std::ranges::none_of(units, [&](const std::string& it) { return isSameUnit(it, unit); }))
            units.push_back(unit);
    return qt(joined(units, ", "));
}

/// What each lane shows. The axes are rebuilt when this changes.
std::vector<Texts> shapeOf(const std::vector<Lane>& lanes) {
    std::vector<Texts> shape;
    for (const Lane& lane : lanes) {
        Texts& names = shape.emplace_back(Texts{lane.isStates() ? "states" : "curves"});
        for (const Curve& curve : lane.curves)
            if (curve.reference == 0 || lane.isStates())
                names.push_back(curve.channel.info.name + (curve.isOnRight ? ">" : "<"));
    }
    return shape;
}

} // namespace

LanePlot::LanePlot() : m_margins(new QCPMarginGroup(this)), m_showAll(new QPushButton("Show all", this)) {
    m_showAll->setStyleSheet("padding: 1px 8px");
    m_showAll->hide();
    connect(m_showAll, &QPushButton::clicked, this, &LanePlot::zoomOut);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAttribute(Qt::WA_NoMousePropagation, false); // QCustomPlot would keep the panel's menu from opening.
    setAcceptDrops(true);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);

    plotLayout()->setRowSpacing(0);
    m_drawCursor = addLaneLayers(*this);
    buildAxes();
}

void LanePlot::setLanes(std::vector<Lane> lanes, std::vector<Band> bands, std::string unit) {
    const bool sameAxes = shapeOf(lanes) == shapeOf(m_lanes) && unit == m_unit;
    m_lanes = std::move(lanes);
    m_bands = std::move(bands);
    m_unit = std::move(unit);
    m_narrowest = m_lanes.empty() ? 0 : 4 * m_lanes.front().curves.back().axis.usualStep();
    if (!sameAxes)
        buildAxes();
    redraw();
}

void LanePlot::setMarkers(std::vector<Marker> markers) {
    m_markers = std::move(markers);
    update();
}

void LanePlot::setView(std::optional<Range> view) {
    m_view.reset();
    if (view && view->width() < whole().width()) {
        const double low = std::clamp(view->low, whole().low, whole().high - view->width());
        m_view = {low, low + view->width()};
    }
    redraw();
}

void LanePlot::zoomOut() {
    m_heights.clear();
    setView(std::nullopt);
}

Range LanePlot::whole() const {
    Extent<double> extent;
    for (const Lane& lane : m_lanes)
        for (const Curve& curve : lane.curves)
            if (curve.axis.size() > 0)
                extent.add({curve.axis.first(), curve.axis.last()});
    if (extent.empty())
        return {0, 1};
    const double room = extent.low < extent.high ? 0 : 0.5;
    return {extent.low - room, extent.high + room};
}

Range LanePlot::view() const {
    return m_view.value_or(whole());
}

void LanePlot::buildAxes() {

    m_heights.clear();
    plotLayout()->clear();
    setBackground(currentTheme().panel);
    int leastHeight = axisHeight;
    for (std::size_t lane = 0; lane < m_lanes.size(); ++lane) {
        auto* rect = new QCPAxisRect(this);
        plotLayout()->addElement(static_cast<int>(lane), 0, rect);
        const bool last = lane + 1 == m_lanes.size();
        rect->setAutoMargins(QCP::msLeft | QCP::msRight);
        rect->setMargins({0, laneCaptionHeight, 12, last ? axisHeight : 2});
        rect->setMinimumMargins({48, 0, 12, 0});
        const int strips = m_lanes[lane].isStates() ? stripHeight * static_cast<int>(m_lanes[lane].curves.size()) : 0;
        leastHeight += strips > 0 ? strips + laneCaptionHeight + 2 : leastLaneHeight;
        rect->setMinimumSize(50, strips > 0 ? strips : 20);
        if (strips > 0)
            rect->setMaximumSize(QWIDGETSIZE_MAX, strips);
        rect->axis(QCPAxis::atLeft)->setVisible(strips == 0);
        rect->axis(QCPAxis::atLeft)->grid()->setVisible(strips == 0);
        rect->axis(QCPAxis::atRight)->setVisible(strips == 0 && m_lanes[lane].hasRightAxis());
        rect->setMarginGroup(QCP::msLeft | QCP::msRight, m_margins);
        plotLayout()->setRowStretchFactor(static_cast<int>(lane), last ? 1.2 : 1);
        styleAxis(*rect->axis(QCPAxis::atBottom), m_unit, font());
        for (QCPAxis* up : rect->axes(QCPAxis::atLeft | QCPAxis::atRight))
            styleAxis(*up, "", font());
        rect->axis(QCPAxis::atBottom)->setTickLabels(last);
        for (QCPAxis* axis : rect->axes()) {
            axis->setLayer("axes");
            axis->grid()->setLayer("grid");
        }
    }
    setMinimumHeight(leastHeight);
}

void LanePlot::redraw() {
    m_showAll->setVisible(canZoomOut());
    m_showAll->move(width() - m_showAll->sizeHint().width() - 12, 1);

    const Range shown = view();
    for (std::size_t lane = 0; lane < m_lanes.size(); ++lane) {
        const QCPAxisRect& rect = *axisRect(static_cast<int>(lane));
        rect.axis(QCPAxis::atBottom)->setRange(shown.low, shown.high);
        rect.axis(QCPAxis::atBottom)->ticker()->setTickCount(std::max(2, width() / 110));
        for (QCPAxis* up : rect.axes(QCPAxis::atLeft | QCPAxis::atRight))
            scaleAxis(m_lanes[lane], *up);
    }
    m_stale = true;
    update();
}

/// Paints through a cached image, as QCustomPlot's transparent buffers cost more to clear and blend than the curves.
void LanePlot::paintEvent(QPaintEvent* /*event*/) {
    const QSize pixels = size() * devicePixelRatioF();
    if (std::exchange(m_stale, false) || m_picture.size() != pixels) {
        if (m_picture.size() != pixels)
            m_picture = QImage(pixels, QImage::Format_RGB32);
        m_picture.setDevicePixelRatio(devicePixelRatioF());
        m_picture.fill(currentTheme().panel);
        QCPPainter painter(&m_picture);
        layer("overlay")->setVisible(false);
        draw(&painter);
        layer("overlay")->setVisible(true);
        emit afterReplot();
    }
    QCPPainter painter(this);
    painter.drawImage(0, 0, m_picture);
    m_drawCursor(painter);
}

void LanePlot::scaleAxis(const Lane& lane, QCPAxis& up) {
    const bool isRight = up.axisType() == QCPAxis::atRight;
    const Range shown = view();
    Extent<double> extent;
    for (const Curve& curve : lane.curves) {
        if (curve.isOnRight != isRight)
            continue;
        const double factor = shownUnit(curve.channel.info.unit).factor;
        // The line also reaches one row beyond each side of the view.
        const Rows rows = curve.axis.rowsBetween(shown.low, shown.high);
        if (const Extent<double> own = curve.channel.values.extent(std::max<std::size_t>(rows.first, 1) - 1,
                                                                   std::min(rows.end + 1, curve.axis.size()));
            !own.empty())
            extent.add({own.low * factor, own.high * factor});
        for (const Profile::Threshold& threshold : lane.thresholds)
            if (threshold.channel == curve.channel.info.name)
                extent.add(threshold.level * factor);
    }
    up.setRange(m_heights.contains(&up) ? m_heights.at(&up) : paddedRange(extent));
    up.ticker()->setTickCount(std::clamp(height() / static_cast<int>(m_lanes.size()) / 26, 2, 6));
    up.setLabel(unitsOf(lane, isRight));
}

QCPAxis* LanePlot::verticalAxisAt(QPoint point) const {
    const std::size_t lane = laneAt(point);
    const QCPAxisRect* rect = lane < m_lanes.size() ? axisRect(static_cast<int>(lane)) : nullptr;
    if (!rect || (point.x() >= rect->left() && point.x() <= rect->right()))
        return nullptr;
    QCPAxis* axis = rect->axis(point.x() < rect->left() ? QCPAxis::atLeft : QCPAxis::atRight);
    return axis->visible() ? axis : nullptr;
}

std::size_t LanePlot::laneAt(QPoint point) const {
    std::size_t lane = 0;
    while (lane < m_lanes.size() && point.y() > axisRect(static_cast<int>(lane))->bottom())
        ++lane;
    return lane;
}

double LanePlot::positionAt(double x) const {
    return m_lanes.empty() ? 0 : axisRect(0)->axis(QCPAxis::atBottom)->pixelToCoord(x);
}

void LanePlot::mousePressEvent(QMouseEvent* event) {
    m_panFrom = event->position();
    m_panned = event->button() == Qt::LeftButton ? verticalAxisAt(event->pos()) : nullptr;
    if (event->button() == Qt::LeftButton && event->modifiers().testFlag(Qt::ControlModifier))
        emit measuringFrom(positionAt(m_panFrom.x()));
    mouseMoveEvent(event);
}

void LanePlot::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    const bool left = event->buttons().testFlag(Qt::LeftButton);
    const QPointF from = std::exchange(m_panFrom, event->position());
    m_pointer = event->buttons() == Qt::NoButton ? std::optional(event->pos()) : std::nullopt;
    setCursor(verticalAxisAt(event->pos()) ? Qt::SizeVerCursor : Qt::ArrowCursor);
    update();
    if (left && m_panned) {
        if (from != m_panFrom)
            m_heights[m_panned] =
                m_panned->range() + (m_panned->pixelToCoord(from.y()) - m_panned->pixelToCoord(m_panFrom.y()));
        redraw();
    } else if (event->buttons().testFlag(Qt::MiddleButton) ||
               (left && event->modifiers().testFlag(Qt::ShiftModifier))) {
        const double shift = positionAt(from.x()) - positionAt(x);
        setView(Range{view().low + shift, view().high + shift});
    } else if (left && !m_lanes.empty()) {
        emit scrubbed(std::clamp(positionAt(x), whole().low, whole().high));
    }
}

void LanePlot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    zoomOut();
}

void LanePlot::leaveEvent(QEvent* /*event*/) {
    m_pointer.reset();
    update();
}

void LanePlot::wheelEvent(QWheelEvent* event) {
    QCPAxis* up = verticalAxisAt(event->position().toPoint());
    if (event->modifiers().testFlag(Qt::ControlModifier))
        up = verticalAxisAt({0, event->position().toPoint().y()});
    if (up) {
        up->scaleRange(std::pow(0.8, event->angleDelta().y() / 120.0), up->pixelToCoord(event->position().y()));
        m_heights[up] = up->range();
        return redraw();
    }
    const double factor = std::max(std::pow(0.8, event->angleDelta().y() / 120.0),
                                   std::max(m_narrowest, whole().width() * 1e-12) / view().width());
    const double centre = positionAt(event->position().x());
    setView(Range{centre + (view().low - centre) * factor, centre + (view().high - centre) * factor});
}

void LanePlot::setDropLane(std::optional<std::size_t> lane) {
    m_dropLane = lane;
    update();
}

void LanePlot::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(channelMimeType));
}

void LanePlot::dragMoveEvent(QDragMoveEvent* event) {
    setDropLane(laneAt(event->position().toPoint()));
}

void LanePlot::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    setDropLane(std::nullopt);
}

void LanePlot::dropEvent(QDropEvent* event) {
    setDropLane(std::nullopt);
    emit dropped(split(event->mimeData()->data(channelMimeType).toStdString(), '\n'),
                 laneAt(event->position().toPoint()));
    event->acceptProposedAction();
}

void LanePlot::resizeEvent(QResizeEvent* /*event*/) {
    setViewport(rect());
    redraw();
}

void LanePlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) { // The theme has changed.
        buildAxes();
        redraw();
    }
    QCustomPlot::changeEvent(event);
}

} // namespace shakedown
