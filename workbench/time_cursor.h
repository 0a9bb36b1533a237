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

    /// The cursor's time, always on a frame. If an edit makes the run too short, this is the run's end, but the
    /// requested time is remembered.
    [[nodiscard]] double time() const { return onFrame(m_time); }
    [[nodiscard]] std::optional<double> second() const;
    /// The time of the nearest frame.
    [[nodiscard]] double onFrame(double time) const;
    /// The time span from the first frame to the last.
    [[nodiscard]] Range whole() const { return {m_clock.first(), m_clock.last()}; }
    /// The time span between the two cursors, or the whole run if there is no second cursor.
    [[nodiscard]] Range range() const;
    [[nodiscard]] double duration() const { return whole().width(); }
    /// The number of decimals needed to tell one frame's time from the next.
    [[nodiscard]] int decimals() const { return m_decimals; }
    [[nodiscard]] bool running() const { return m_ticker.isActive(); }
    [[nodiscard]] double speed() const { return m_speed; }
    [[nodiscard]] bool looping() const { return m_looping; }
    /// The loop's time span, clamped to the run.
    [[nodiscard]] Range loop() const;

    /// Sets the frame times. If the run still `grows`, a cursor that reaches the end waits there and does not pause.
    void setClock(Axis clock, bool grows);
    void seek(double time);
    /// Pauses, and moves by whole frames.
    void step(int frames);
    void setSecond(std::optional<double> time);
    /// Puts the second cursor at the first cursor's time, or removes the second cursor if there is one.
    void toggleSecond() { setSecond(m_second ? std::nullopt : std::optional(time())); }
    void setRunning(bool running);
    void setSpeed(double speed);
    void setLoop(Range loop);
    void setLooping(bool looping);
    /// Back to the start, paused, with no loop and no second cursor.
    void reset();

signals:
    /// Either cursor moved.
    void moved();
    /// Something other than a cursor's position changed, such as the speed or the loop.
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
