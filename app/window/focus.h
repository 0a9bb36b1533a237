#pragma once

#include <QPointer>
#include <QWidget>

namespace shakedown {

/// The widgets that Tab stops at, in order, among `region` and its children.
QList<QWidget*> tabStopsIn(QWidget& region);

/// Outlines a list, plot or view that gets the focus by keyboard, because these widgets draw no focus of their own.
class FocusRing final : public QObject {
public:
    FocusRing();
    ~FocusRing() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPointer<QWidget> m_ring;
};

} // namespace shakedown
