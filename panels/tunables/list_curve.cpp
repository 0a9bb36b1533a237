#include "panels/tunables/list_curve.h"

#include "core/telemetry/chunked.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QMouseEvent>
#include <QPainter>

namespace shakedown {

ListCurve::ListCurve(Range limits) : m_limits(limits) {
    setMinimumSize(300, 200);
    setCursor(Qt::SizeVerCursor);
}

void ListCurve::display(Numbers values) {
    m_values = std::move(values);
    Extent<double> extent;
    for (const double value : m_values)
        extent.add(finiteOrMissing(value));
    if (!m_held && !extent.empty()) {
        const double room =
            extent.high > extent.low ? (extent.high - extent.low) / 3 : std::max(std::abs(extent.high), 1.0);
        m_shown = {extent.low - room, extent.high + room};
    }
    update();
}

double ListCurve::yOf(double value) const {
    return area().bottom() - std::clamp((value - m_shown.low) / m_shown.width(), -1.0, 2.0) * area().height();
}

QPointF ListCurve::pointOf(std::size_t index) const {
    const double share = (static_cast<double>(index) + 0.5) / static_cast<double>(m_values.size());
    return {area().left() + share * area().width(), yOf(std::isnan(m_values[index]) ? m_shown.low : m_values[index])};
}

void ListCurve::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.panel);
    const double step = niceCeiling(m_shown.width() / 6);
    for (int line = 0; line < 7; ++line) {
        const double value = withoutNoise((std::ceil(m_shown.low / step) + line) * step);
        if (!m_shown.contains(value))
            break;
        painter.setPen(theme.border);
        painter.drawLine(QLineF(area().left(), yOf(value), area().right(), yOf(value)));
        painter.setPen(theme.muted);
        painter.drawText(QRectF(0, yOf(value) - 8, area().left() - 6, 16), Qt::AlignRight | Qt::AlignVCenter,
                         qt(roundedText(value)));
    }
    QPolygonF points;
    for (std::size_t i = 0; i < m_values.size(); ++i)
        points << pointOf(i);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.accent, 1.5));
    painter.drawPolyline(points);
    painter.setPen(QPen(theme.text, m_values.size() > 40 ? 4 : 9, Qt::SolidLine, Qt::RoundCap));
    painter.drawPoints(points);
}

void ListCurve::mousePressEvent(QMouseEvent* event) {
    if (m_values.empty())
        return;
    const auto count = static_cast<double>(m_values.size());
    m_held = static_cast<std::size_t>(
        std::clamp((event->position().x() - area().left()) / area().width() * count, 0.0, count - 1));
    emit grabbed();
}

void ListCurve::mouseMoveEvent(QMouseEvent* event) {
    const double value = m_shown.low + (area().bottom() - event->position().y()) / area().height() * m_shown.width();
    if (m_held && *m_held < m_values.size())
        emit moved(*m_held,
                   std::clamp(snapped(value, niceCeiling(m_shown.width() / 300)), m_limits.low, m_limits.high));
}

void ListCurve::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_held.reset();
    display(m_values);
}

} // namespace shakedown
