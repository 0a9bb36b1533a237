#include "panels/common/lazy_panel.h"

#include <QEvent>
#include <utility>

namespace shakedown {

void LazyPanel::invalidate() {
    m_stale = visibleRegion().isEmpty(); // A dock behind another tab still counts as visible.
    if (!m_stale)
        refresh();
}

void LazyPanel::changeEvent(QEvent* event) {
    m_stale |= event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange; // A new theme.
}

void LazyPanel::paintEvent(QPaintEvent* /*event*/) {
    if (std::exchange(m_stale, false))
        QMetaObject::invokeMethod(this, &LazyPanel::refresh, Qt::QueuedConnection);
}

} // namespace shakedown
