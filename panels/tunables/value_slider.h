#pragma once

#include "runner/study/safe_range.h"

#include <QWidget>

namespace shakedown {

/// A slider over real numbers. A click anywhere on the track takes the handle there, and every value that it gives
/// is a whole number of steps, free of floating-point noise.
class ValueSlider final : public QWidget {
    Q_OBJECT

public:
    explicit ValueSlider(const Tunable& tunable);

    /// Moves the handle to `value`, and marks `saved` on the track.
    void display(double value, double saved);
    /// Colours the track by the safe range, or in grey if the range is stale. Null gives the plain track.
    void showSafeRange(std::shared_ptr<const study::SafeRange> range, bool isStale);
    [[nodiscard]] QPoint pointOf(double value) const;

signals:
    /// A drag, or a run of key presses, begins.
    void grabbed();
    /// The user typed the first character of a number.
    void typed(const QString& text);
    void moved(double value);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] std::optional<double> valueForKey(const QKeyEvent& event) const;
    [[nodiscard]] bool startsNumber(const QKeyEvent& event) const;
    void offer(double value);
    void paintSafeRange(QPainter& painter) const;

    Range m_limits;
    Range m_range;
    double m_step;
    double m_dragStep;
    double m_value = 0;
    double m_saved = 0;
    int m_grip = 0; ///< Pixels from the handle's centre to where the user grabbed it.
    int m_lastX = 0;
    std::shared_ptr<const study::SafeRange> m_safe;
    bool m_cameByKeyboard = false;
    bool m_isSafeStale = false;
};

} // namespace shakedown
