#pragma once

#include <QPointer>
#include <QWidget>

namespace shakedown {

/// Those of `region` and its children that Tab stops at, in order.
QList<QWidget*> tabStopsIn(QWidget& region);

/// Outlines a list, a plot or a view that the keyboard has come to, as these show no focus of their own.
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
