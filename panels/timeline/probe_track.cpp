#include "panels/timeline/probe_track.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/scene/probe_dialog.h"
#include "workbench/changes.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace shakedown {

namespace {

constexpr int stepRowHeight = 17;
constexpr int mostStepRows = 3;

/// When the step ran, or else when it is meant to.
Range spanOf(const ProbeStep& step, const Outcome* outcome) {
    Range span{step.at, step.at + step.lasts.value_or(
                                      step.set.empty() && step.input.empty() && step.hold.empty() ? 0 : unbounded)};
    if (!outcome || (step.when.empty() && step.until.empty()))
        return span;
    for (const Records& records : outcome->run.records)
        for (const std::vector<Value>& row :
             records.name == "probe" ? std::span(records.rows) : std::span<const std::vector<Value>>())
            if (row.size() == 3 && row[1] == Value(descriptionOf(step)) && std::get<double>(row[0]) >= step.at - 0.01) {
                const double start = std::get<double>(row[0]);
                return {start, std::isnan(std::get<double>(row[2])) ? start + span.width() : std::get<double>(row[2])};
            }
    return span;
}

} // namespace

ProbeTrack::ProbeTrack(Workbench& workbench, const TimelineTrack& timeline)
    : m_workbench(workbench), m_timeline(timeline) {
    setMouseTracking(true);
    connect(&workbench, &Workbench::documentChanged, this, &ProbeTrack::follow);
    connect(&workbench, &Workbench::outcomeChanged, this, &ProbeTrack::follow);
    hide();
}

void ProbeTrack::follow() {
    double bottom = 0;
    for (const Bar& bar : bars())
        bottom = std::max(bottom, bar.box.bottom() + 2);
    setFixedHeight(std::max(static_cast<int>(bottom), QApplication::mouseButtons() == Qt::NoButton ? 0 : height()));
    setVisible(bottom > 0);
    update();
}

std::vector<ProbeTrack::Bar> ProbeTrack::bars() const {
    const Setup* setup = m_workbench.setup();
    std::vector<Bar> bars;
    if (!setup || !setup->simulation())
        return bars;
    const Range whole = m_workbench.cursor().whole();
    for (std::size_t index = 0; index < setup->scene.probe.size(); ++index) {
        const ProbeStep& step = setup->scene.probe[index];
        if (!(step.preset.empty() || step.preset == setup->probePreset()) || step.at >= setup->scene.drive.start())
            continue;
        const Range span = spanOf(step, m_workbench.outcome());
        const double left = m_timeline.xOf(std::min(span.low, whole.high));
        QRectF box(left, 0, std::max(m_timeline.xOf(std::min(span.high, whole.high)) - left, 8.0), stepRowHeight - 2);
        const auto isInTheWay = [&](const Bar& other) { return other.box.intersects(box); };
        for (int row = 1; row < mostStepRows && std::ranges::any_of(bars, isInTheWay); ++row)
            box.translate(0, stepRowHeight);
        bars.push_back({index, box});
    }
    return bars;
}

std::optional<ProbeTrack::Bar> ProbeTrack::barAt(QPointF point) const {
    std::optional<Bar> top;
    for (const Bar& bar : bars())
        top = bar.box.adjusted(-2, 0, 3, 1).contains(point) ? bar : top;
    return top;
}

bool ProbeTrack::isAtEnd(const Bar& bar, QPointF point) const {
    return m_workbench.setup()->scene.probe[bar.step].lasts &&
           point.x() > bar.box.right() - std::min(6.0, bar.box.width() / 3);
}

void ProbeTrack::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1.5);
    painter.setFont(small);
    const std::vector<Bar> all = bars();
    for (const auto& [index, box] : all) {
        const ProbeStep& step = m_workbench.setup()->scene.probe[index];
        painter.setPen(QPen(theme.accent, 1, step.when.empty() ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(withAlpha(theme.accent, 60));
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        painter.setPen(theme.text);
        // A short bar has its text beside it, as far as the next bar.
        QRectF room = box.width() > 80 ? box : QRectF(box.topRight(), QPointF(width(), box.bottom()));
        for (const Bar& other : all)
            if (other.step != index && other.box.left() > room.left() && other.box.intersects(room))
                room.setRight(other.box.left());
        painter.drawText(room.adjusted(5, 0, 0, 0), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(qt(onOneLine(descriptionOf(step))), Qt::ElideRight,
                                                          static_cast<int>(room.width()) - 8));
    }
}

void ProbeTrack::mousePressEvent(QMouseEvent* event) {
    m_drag.reset();
    if (const auto bar = barAt(event->position()))
        m_drag = {bar->step, m_workbench.setup()->scene.probe[bar->step], event->position().x(),
                  isAtEnd(*bar, event->position()), m_workbench.document()->newGesture()};
}

void ProbeTrack::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag || !event->buttons().testFlag(Qt::LeftButton)) {
        const auto bar = barAt(event->position());
        return setCursor(!bar ? Qt::ArrowCursor
                              : (isAtEnd(*bar, event->position()) ? Qt::SizeHorCursor : Qt::OpenHandCursor));
    }
    const double perPixel = 1 / (m_timeline.xOf(1) - m_timeline.xOf(0));
    const double grain = niceCeiling(perPixel);
    const double shift = snapped((event->position().x() - m_drag->fromX) * perPixel, grain);
    ProbeStep step = m_drag->step;
    if (m_drag->isByEnd)
        step.lasts = std::max(decimalSum(*step.lasts, shift), grain);
    else
        step.at = std::max(decimalSum(step.at, shift), 0.0);
    Change change = probeChange(*m_workbench.document(), m_drag->index, &step);
    change.gesture = m_drag->gesture;
    m_workbench.change(change);
}

void ProbeTrack::mouseDoubleClickEvent(QMouseEvent* event) {
    m_drag.reset();
    const auto bar = barAt(event->position());
    editProbeStep(window(), m_workbench, bar ? bar->step : m_workbench.setup()->scene.probe.size(),
                  m_timeline.timeAt(event->position().x()));
}

bool ProbeTrack::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    const auto bar = barAt(help.pos());
    QToolTip::showText(help.globalPos(),
                       plainTip(bar ? qt(probeStepText(m_workbench.setup()->scene.probe[bar->step])) +
                                          "\nDrag to move. Double-click to edit."
                                    : "The probe's steps. Double-click to add one."),
                       this);
    return true;
}

} // namespace shakedown
