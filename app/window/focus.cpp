#include "app/window/focus.h"

#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/tunables/value_slider.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QFocusEvent>
#include <QPainter>
#include <QScrollArea>

namespace shakedown {
namespace {

class Ring final : public QWidget {
public:
    explicit Ring(QWidget* around) : QWidget(around) {
        setObjectName("focusRing");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(around->size());
        show();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setPen(QPen(currentTheme().accent, 2));
        painter.drawRect(rect());
    }
};

template <class... Kinds>
bool isOneOf(QObject* object) {
    return (... || (dynamic_cast<Kinds*>(object) != nullptr));
}

} // namespace

QList<QWidget*> tabStopsIn(QWidget& region) {
    QList<QWidget*> stops = QList{&region} + region.findChildren<QWidget*>();
    stops.removeIf([&](QWidget* widget) {
        return (widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy() || !widget->isVisible() ||
               !widget->isEnabled() || widget->window() != region.window() || isOneOf<QScrollArea>(widget);
    });
    return stops;
}

FocusRing::FocusRing() {
    QApplication::instance()->installEventFilter(this);
}

FocusRing::~FocusRing() {
    delete m_ring;
}

bool FocusRing::eventFilter(QObject* watched, QEvent* event) {
    const bool isRinged = m_ring && watched == m_ring->parent();
    if (isRinged && event->type() == QEvent::Resize)
        m_ring->resize(m_ring->parentWidget()->size());
    else if (isRinged && (event->type() == QEvent::FocusOut || event->type() == QEvent::MouseButtonPress))
        delete m_ring;
    else if (event->type() == QEvent::FocusIn && !m_ring && watched->isWidgetType() &&
             cameByKeyboard(*static_cast<QFocusEvent*>(event)) &&
             !isOneOf<QLineEdit, QAbstractButton, QAbstractSpinBox, QComboBox, ValueSlider>(watched))
        m_ring = new Ring(static_cast<QWidget*>(watched));
    return false;
}

} // namespace shakedown
