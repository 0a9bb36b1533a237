#pragma once

#include "core/tuning/tunable.h"

#include <QWidget>

namespace shakedown {

/// A list of numbers as a curve against their positions, with a point to drag up or down for each.
class ListCurve final : public QWidget {
    Q_OBJECT

public:
    explicit ListCurve(Range limits);

    void display(Numbers values);
    [[nodiscard]] QPointF pointOf(std::size_t index) const;

signals:
    void grabbed();
    void moved(std::size_t index, double value);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRectF area() const { return QRectF(rect()).adjusted(52, 12, -14, -12); }
    [[nodiscard]] double yOf(double value) const;

    Range m_limits;
    Numbers m_values;
    Range m_shown{0, 1}; ///< It stays as it is during a drag.
    std::optional<std::size_t> m_held;
};

} // namespace shakedown
