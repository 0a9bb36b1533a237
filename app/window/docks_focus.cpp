#include "app/window/docks.h"
#include "app/window/focus.h"

#include <QApplication>
#include <QScrollArea>
#include <QToolBar>

namespace shakedown {

QWidget& Docks::partInHand() const {
    for (const QWidget* widget : {QApplication::widgetAt(QCursor::pos()), QApplication::focusWidget()})
        for (QWidget* part : QList<QWidget*>(m_all.begin(), m_all.end()) + QList{m_window.centralWidget()})
            if (part->isAncestorOf(widget))
                return *part;
    return *m_window.centralWidget();
}

void Docks::toggleFilling() {
    if (!m_beforeFilling.isEmpty())
        return endFilling();
    QWidget& part = partInHand();
    if (part.isWindow())
        return part.isMaximized() ? part.showNormal() : part.showMaximized();
    m_beforeFilling = m_window.saveState();
    for (QDockWidget* dock : m_all)
        if (dock != &part && !dock->isFloating())
            dock->hide();
    m_window.centralWidget()->setVisible(&part == m_window.centralWidget());
}

void Docks::endFilling() {
    if (m_beforeFilling.isEmpty())
        return;
    m_window.centralWidget()->show();
    m_window.restoreState(std::exchange(m_beforeFilling, {}));
}

void Docks::goTo(QWidget& part) {
    endFilling();
    if (&part == m_studies)
        showStudies();
    part.show();
    if (qobject_cast<QDockWidget*>(&part))
        part.raise();
    part.activateWindow();
    // Let the panel fill itself, which it does once visible.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
    tabStopsIn(part).value(0, &part)->setFocus(Qt::ShortcutFocusReason);
}

void Docks::goToNext(int step) {
    QList<QWidget*> parts{m_window.centralWidget()};
    std::ranges::copy_if(m_all, std::back_inserter(parts), &QWidget::isVisible);
    const QWidget* focus = QApplication::focusWidget();
    const auto now = std::ranges::find_if(parts, [&](const QWidget* part) { return part->isAncestorOf(focus); });
    const qsizetype index = now == parts.end() ? 0 : now - parts.begin();
    goTo(*parts[(index + step + parts.size()) % parts.size()]);
}

bool Docks::tab(bool forward) {
    QList<QWidget*> stops = tabStopsIn(*m_window.centralWidget());
    for (QDockWidget* dock : m_all) // Qt counts a dock behind another tab as visible, but moves it off the window.
        if (!dock->isFloating() && !dock->visibleRegion().isEmpty())
            stops += tabStopsIn(*dock);
    for (QToolBar* bar : m_window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
        stops += tabStopsIn(*bar);
    if (stops.empty())
        return false;
    const qsizetype now = stops.indexOf(m_window.focusWidget());
    QWidget* next = stops[(now + (forward || now < 0 ? 1 : -1) + stops.size()) % stops.size()];
    next->setFocus(forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    for (QWidget* around = next; around; around = around->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(around))
            area->ensureWidgetVisible(next);
    return true;
}

} // namespace shakedown
