#include "panels/tunables/value_slider.h"

#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>
#include <utility>

namespace shakedown {
namespace {

constexpr int handleRadius = 6;
constexpr int inset = handleRadius + 1;

} // namespace

ValueSlider::ValueSlider(const Tunable& tunable)
    : m_limits(tunable.limits), m_range(tunable.slider), m_step(tunable.step), m_dragStep(tunable.step) {
    if (m_step < 1 && m_range.width() / m_step < 15) // Too few stops to feel like a slider.
        m_dragStep = m_step / 10;
    setFixedHeight(16);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(QString::fromStdString(tunable.key));
}

void ValueSlider::display(double value, double saved) {
    m_value = value;
    m_saved = saved;
    update();
}

QPoint ValueSlider::pointOf(double value) const {
    const double share = std::isnan(value) ? 0 : std::clamp((value - m_range.low) / m_range.width(), 0.0, 1.0);
    return {inset + qRound(share * (width() - 2 * inset)), height() / 2};
}

void ValueSlider::showSafeRange(std::shared_ptr<const study::SafeRange> range, bool isStale) {
    m_safe = std::move(range);
    m_isSafeStale = isStale;
    update();
}

/// Patchy stretches are dashed and failing ones thin, so that they differ from safe ones by more than colour.
void ValueSlider::paintSafeRange(QPainter& painter) const {
    const Theme& theme = currentTheme();
    for (const study::SafeRange::Stretch& stretch : m_safe->stretches) {
        const bool isSafe = stretch.faults.empty();
        QPen pen(theme.success, 4, Qt::SolidLine, Qt::FlatCap);
        if (stretch.isPatchy()) {
            pen.setColor(theme.warning);
            pen.setDashPattern({0.75, 0.75});
        } else if (!isSafe) {
            pen = QPen(theme.failure, 2, Qt::DotLine, Qt::FlatCap);
        }
        if (m_isSafeStale)
            pen.setColor(withAlpha(theme.muted, 150));
        painter.setPen(pen);
        painter.drawLine(pointOf(stretch.from), pointOf(stretch.to) + QPoint(1, 0));
    }
}

void ValueSlider::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.border, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(pointOf(m_range.low), pointOf(m_range.high));
    painter.setPen(QPen(withAlpha(theme.accent, 170), 4, Qt::SolidLine, Qt::RoundCap));
    m_safe ? paintSafeRange(painter) : painter.drawLine(pointOf(0), pointOf(m_value));
    painter.setPen(QPen(theme.muted, 2));
    painter.drawLine(pointOf(m_saved) - QPoint(0, 5), pointOf(m_saved) + QPoint(0, 5));
    painter.setPen(QPen(hasFocus() || !theme.dark ? theme.accent : theme.panel, 2));
    painter.setBrush(theme.dark ? theme.text : theme.panel);
    painter.drawEllipse(pointOf(m_value), handleRadius, handleRadius);
}

void ValueSlider::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    emit grabbed();
    const int offset = event->pos().x() - pointOf(m_value).x();
    const bool onHandle = std::abs(offset) <= handleRadius;
    m_grip = onHandle ? offset : 0;
    m_lastX = onHandle ? event->pos().x() : -1; // Taking hold of the handle must not round its value.
    mouseMoveEvent(event);
}

void ValueSlider::mouseMoveEvent(QMouseEvent* event) {
    if (!(event->buttons() & Qt::LeftButton) || std::exchange(m_lastX, event->pos().x()) == event->pos().x())
        return;
    const int x = event->pos().x() - m_grip;
    const double share = std::clamp(static_cast<double>(x - inset) / (width() - 2 * inset), 0.0, 1.0);
    const bool atMark = x == pointOf(m_saved).x() && m_range.contains(m_saved);
    offer(atMark ? m_saved : snapped(m_range.low + share * m_range.width(), m_dragStep));
}

std::optional<double> ValueSlider::valueForKey(const QKeyEvent& event) const {
    const auto stepped = [&](double steps) { return decimalSum(std::isfinite(m_value) ? m_value : 0, steps * m_step); };
    switch (event.key()) {
    case Qt::Key_Right:
    case Qt::Key_Up:
        return stepped(1);
    case Qt::Key_Left:
    case Qt::Key_Down:
        return stepped(-1);
    case Qt::Key_PageUp:
        return stepped(10);
    case Qt::Key_PageDown:
        return stepped(-10);
    case Qt::Key_Home:
        return m_range.low;
    case Qt::Key_End:
        return m_range.high;
    default:
        return std::nullopt;
    }
}

bool ValueSlider::startsNumber(const QKeyEvent& event) const {
    return m_cameByKeyboard && event.text().size() == 1 && QString("0123456789-.").contains(event.text());
}

bool ValueSlider::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) // Claim keys that are also timeline and camera shortcuts.
        if (const auto& key = *static_cast<QKeyEvent*>(event); valueForKey(key) || startsNumber(key))
            event->accept();
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::MouseButtonPress)
        m_cameByKeyboard = event->type() == QEvent::FocusIn && cameByKeyboard(*static_cast<QFocusEvent*>(event));
    return QWidget::event(event);
}

void ValueSlider::keyPressEvent(QKeyEvent* event) {
    if (startsNumber(*event)) {
        emit typed(event->text());
        return;
    }
    const auto value = valueForKey(*event);
    if (!value)
        return QWidget::keyPressEvent(event);
    if (!event->isAutoRepeat())
        emit grabbed();
    offer(*value);
}

void ValueSlider::offer(double value) {
    value = std::clamp(value, m_limits.low, m_limits.high);
    if (value != m_value)
        emit moved(value);
}

} // namespace shakedown
