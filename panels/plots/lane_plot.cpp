#include "panels/plots/lane_plot.h"

#include "core/base/text.h"
#include "panels/channels/channels_panel.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/plots/lane_layers.h"

#include <cmath>

namespace shakedown {
namespace {

constexpr int leastLaneHeight = 62;
constexpr int axisHeight = 22;

/// Writes the unit after each number, which saves the height of an axis title.
class UnitTicker final : public QCPAxisTicker {
public:
    explicit UnitTicker(std::string unit) : m_unit(std::move(unit)) {}

protected:
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        return qt(roundedText(std::abs(tick) < 1e-12 ? 0 : tick, 7) + (m_unit.empty() ? "" : " " + m_unit));
    }
    int getSubTickCount(double /*step*/) override { return 0; }

private:
    std::string m_unit;
};

void styleAxis(QCPAxis& axis, const std::string& unit, QFont font) {
    const Theme& theme = currentTheme();
    font.setPointSizeF(font.pointSizeF() - 1);
    axis.setTicker(QSharedPointer<UnitTicker>::create(unit));
    axis.setNumberFormat("g");
    axis.setBasePen(Qt::NoPen);
    axis.setTickLength(0);
    axis.setTickPen(Qt::NoPen);
    axis.setTickLabelFont(font);
    axis.setLabelFont(font);
    axis.setTickLabelColor(theme.muted);
    axis.setLabelColor(theme.muted);
    axis.setLabelPadding(2);
    axis.grid()->setPen(QPen(withAlpha(theme.border, 130), 0));
    axis.grid()->setZeroLinePen(QPen(theme.border, 0));
}

/// A lane of states is labelled with their names.
QSharedPointer<QCPAxisTicker> tickerFor(const Lane& lane) {
    const Texts& states = lane.curves.front().channel.info.states;
    if (states.empty() ||
        std::ranges::any_of(lane.curves, [&](const Curve& curve) { return curve.channel.info.states != states; }))
        return QSharedPointer<UnitTicker>::create("");
    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    for (std::size_t state = 0; state < states.size(); ++state)
        names->addTick(static_cast<double>(state), qt(states[state]));
    return names;
}

QString unitsOf(const Lane& lane) {
    Texts units;
    for (const Curve& curve : lane.curves)
        if (const std::string unit = shownUnit(curve.channel.info.unit).unit;
            !unit.empty() && std::ranges::count(units, unit) == 0)
            units.push_back(unit);
    return qt(joined(units, ", "));
}

QCPRange paddedRange(const Extent<double>& extent) {
    if (extent.empty())
        return {0, 1};
    const double room = std::max(
        {(extent.high - extent.low) * 0.08, std::abs(extent.high) * 1e-6, extent.high == extent.low ? 0.5 : 0});
    return {extent.low - room, extent.high + room};
}

} // namespace

LanePlot::LanePlot() : m_margins(new QCPMarginGroup(this)), m_showAll(new QPushButton("Show all", this)) {
    m_showAll->setStyleSheet("padding: 1px 8px");
    m_showAll->hide();
    connect(m_showAll, &QPushButton::clicked, this, [this] { setView(std::nullopt); });
    connect(this, &QCustomPlot::afterReplot, this, [this] { m_replotQueued = false; });
    setAcceptDrops(true);
    setFocusPolicy(Qt::ClickFocus);
    setPlottingHint(QCP::phFastPolylines); // Without it, a line wider than a pixel is forty times slower.
    plotLayout()->setRowSpacing(0);
    addLaneLayers(*this);
    buildAxes();
}

void LanePlot::setLanes(std::vector<Lane> lanes, std::vector<Band> bands, std::string unit) {
    const bool sameAxes = lanes.size() == m_lanes.size() && unit == m_unit;
    m_lanes = std::move(lanes);
    m_bands = std::move(bands);
    m_unit = std::move(unit);
    if (!sameAxes)
        buildAxes();
    redraw();
}

void LanePlot::setMarkers(std::vector<Marker> markers) {
    m_markers = std::move(markers);
    if (isVisible() && !m_replotQueued)
        layer("overlay")->replot();
}

void LanePlot::setView(std::optional<Range> view) {
    m_view.reset();
    if (view && view->width() < whole().width()) {
        const double low = std::clamp(view->low, whole().low, whole().high - view->width());
        m_view = {low, low + view->width()};
    }
    redraw();
}

Range LanePlot::whole() const {
    Extent<double> extent;
    for (const Lane& lane : m_lanes)
        for (const Curve& curve : lane.curves)
            if (curve.axis.size() > 1)
                extent.add({curve.axis.at(0), curve.axis.last()});
    return extent.empty() ? Range{0, 1} : Range{extent.low, extent.high};
}

Range LanePlot::view() const {
    return m_view.value_or(whole());
}

void LanePlot::buildAxes() {
    clearGraphs();
    plotLayout()->clear();
    setBackground(currentTheme().panel);
    setMinimumHeight(static_cast<int>(m_lanes.size()) * leastLaneHeight + axisHeight);
    for (std::size_t lane = 0; lane < m_lanes.size(); ++lane) {
        auto* rect = new QCPAxisRect(this);
        plotLayout()->addElement(static_cast<int>(lane), 0, rect);
        const bool last = lane + 1 == m_lanes.size();
        rect->setAutoMargins(QCP::msLeft);
        rect->setMargins({0, laneCaptionHeight, 12, last ? axisHeight : 2});
        rect->setMinimumMargins({48, 0, 0, 0});
        rect->setMinimumSize(50, 20);
        rect->setMarginGroup(QCP::msLeft, m_margins);
        plotLayout()->setRowStretchFactor(static_cast<int>(lane), last ? 1.2 : 1);
        styleAxis(*rect->axis(QCPAxis::atBottom), m_unit, font());
        styleAxis(*rect->axis(QCPAxis::atLeft), "", font());
        rect->axis(QCPAxis::atBottom)->setTickLabels(last);
        for (QCPAxis* axis : rect->axes()) {
            axis->setLayer("axes");
            axis->grid()->setLayer("grid");
        }
    }
}

void LanePlot::redraw() {
    m_showAll->setVisible(m_view.has_value());
    m_showAll->move(width() - m_showAll->sizeHint().width() - 12, 1);
    clearGraphs();
    for (std::size_t lane = 0; lane < m_lanes.size(); ++lane)
        fillLane(m_lanes[lane], *axisRect(static_cast<int>(lane)));
    m_replotQueued = true;
    replot(rpQueuedReplot);
}

void LanePlot::fillLane(const Lane& lane, QCPAxisRect& rect) {
    QCPAxis* across = rect.axis(QCPAxis::atBottom);
    QCPAxis* up = rect.axis(QCPAxis::atLeft);
    const Range shown = view();
    Extent<double> extent;
    for (const Curve& curve : lane.curves) {
        const double factor = shownUnit(curve.channel.info.unit).factor;
        QVector<QCPGraphData> points;
        for (const PlotPoint& point : decimated(curve, shown.low, shown.high, width())) {
            points.push_back({point.position, point.value * factor});
            extent.add(point.value * factor);
        }
        for (const Profile::Threshold& threshold : lane.thresholds)
            if (threshold.channel == curve.channel.info.name)
                extent.add(threshold.level * factor);
        QCPGraph* graph = addGraph(across, up);
        const QColor colour = currentTheme().of(curve.channel.info);
        graph->setPen(curve.pinned ? QPen(withAlpha(colour, 200), 1, Qt::DashLine) : QPen(colour, 1.5));
        graph->setLineStyle(curve.channel.info.states.empty() ? QCPGraph::lsLine : QCPGraph::lsStepLeft);
        graph->setAdaptiveSampling(false);
        graph->data()->set(points, true);
    }
    across->setRange(shown.low, shown.high);
    across->ticker()->setTickCount(std::max(2, width() / 110));
    up->setRange(paddedRange(extent));
    up->setTicker(tickerFor(lane));
    up->ticker()->setTickCount(std::clamp(height() / static_cast<int>(m_lanes.size()) / 34, 2, 6));
    up->setLabel(unitsOf(lane));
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
    m_panFrom = event->position().x();
    mouseMoveEvent(event);
}

void LanePlot::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    const bool left = event->buttons().testFlag(Qt::LeftButton);
    if (event->buttons().testFlag(Qt::MiddleButton) || (left && event->modifiers().testFlag(Qt::ShiftModifier))) {
        const double shift = positionAt(std::exchange(m_panFrom, x)) - positionAt(x);
        setView(Range{view().low + shift, view().high + shift});
    } else if (left && !m_lanes.empty()) {
        emit scrubbed(std::clamp(positionAt(x), whole().low, whole().high));
    }
}

void LanePlot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    setView(std::nullopt);
}

void LanePlot::wheelEvent(QWheelEvent* event) {
    const double factor =
        std::max(std::pow(0.8, event->angleDelta().y() / 120.0), whole().width() * 1e-5 / view().width());
    const double centre = positionAt(event->position().x());
    setView(Range{centre + (view().low - centre) * factor, centre + (view().high - centre) * factor});
}

void LanePlot::setDropLane(std::optional<std::size_t> lane) {
    m_dropLane = lane;
    layer("overlay")->replot();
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
    emit dropped(event->mimeData()->data(channelMimeType).toStdString(), laneAt(event->position().toPoint()));
    event->acceptProposedAction();
}

void LanePlot::resizeEvent(QResizeEvent* event) {
    redraw();
    QCustomPlot::resizeEvent(event);
}

void LanePlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) { // The theme has changed.
        buildAxes();
        redraw();
    }
    QCustomPlot::changeEvent(event);
}

} // namespace shakedown
