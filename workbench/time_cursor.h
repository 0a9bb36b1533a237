#pragma once

#include "core/telemetry/table.h"
#include "core/tuning/tunable.h"

#include <QElapsedTimer>
#include <QTimer>

namespace shakedown {

/// The one time that every view shows, and a second one to measure from.
class TimeCursor : public QObject {
    Q_OBJECT

public:
    TimeCursor();

    /// Always on a frame. While an edit makes the run too short for it, the cursor waits at the end, and keeps its
    /// place.
    [[nodiscard]] double time() const { return onFrame(m_time); }
    [[nodiscard]] std::optional<double> second() const;
    /// The time of the nearest frame.
    [[nodiscard]] double onFrame(double time) const;
    /// From the first frame to the last.
    [[nodiscard]] Range whole() const { return {m_clock.first(), m_clock.last()}; }
    /// Between the two cursors, or else the whole run.
    [[nodiscard]] Range range() const;
    [[nodiscard]] double duration() const { return whole().width(); }
    /// How many decimals tell one frame from the next.
    [[nodiscard]] int decimals() const { return m_decimals; }
    [[nodiscard]] bool running() const { return m_ticker.isActive(); }
    [[nodiscard]] double speed() const { return m_speed; }
    [[nodiscard]] bool looping() const { return m_looping; }
    /// Within the run.
    [[nodiscard]] Range loop() const;

    /// While it `grows`, a cursor that reaches its end waits there, and does not pause.
    void setClock(Axis clock, bool grows);
    void seek(double time);
    /// Pauses, and moves by whole frames.
    void step(int frames);
    void setSecond(std::optional<double> time);
    /// Leaves the second cursor where the first is, or takes it away.
    void toggleSecond() { setSecond(m_second ? std::nullopt : std::optional(time())); }
    void setRunning(bool running);
    void setSpeed(double speed);
    void setLoop(Range loop);
    void setLooping(bool looping);
    /// Back to the start, paused, with no loop and no second cursor.
    void reset();

signals:
    /// Either of the two.
    void moved();
    /// Anything else.
    void changed();

private:
    void tick();

    Axis m_clock;
    double m_time = -unbounded;
    std::optional<double> m_second;
    int m_decimals = 3;
    double m_speed = 1;
    Range m_loop;
    bool m_looping = false;
    bool m_grows = false;
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
};

} // namespace shakedown
