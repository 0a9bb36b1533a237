#pragma once

#include "core/tuning/tunable.h"

#include <QElapsedTimer>
#include <QTimer>

namespace shakedown {

/// The one time that every view shows.
class TimeCursor : public QObject {
    Q_OBJECT

public:
    TimeCursor();

    /// Always on a frame. While an edit makes the run too short for it, the cursor waits at the end, and keeps its
    /// place.
    [[nodiscard]] double time() const;
    [[nodiscard]] double duration() const { return m_duration; }
    [[nodiscard]] bool running() const { return m_ticker.isActive(); }
    [[nodiscard]] double speed() const { return m_speed; }
    [[nodiscard]] bool looping() const { return m_looping; }
    /// Within the run.
    [[nodiscard]] Range loop() const;

    void setRun(double duration, int rate);
    void seek(double time);
    /// Pauses, and moves by whole frames.
    void step(int frames);
    void setRunning(bool running);
    void setSpeed(double speed);
    void setLoop(Range loop);
    void setLooping(bool looping);
    /// Back to the start, paused, with no loop.
    void reset();

signals:
    void moved();
    /// Anything but the time.
    void changed();

private:
    void tick();

    double m_time = 0;
    double m_duration = 0;
    int m_rate = 1;
    double m_speed = 1;
    Range m_loop;
    bool m_looping = false;
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
};

} // namespace shakedown
