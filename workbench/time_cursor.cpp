#include "workbench/time_cursor.h"

#include <algorithm>
#include <cmath>

namespace shakedown {

TimeCursor::TimeCursor() {
    m_ticker.setInterval(16);
    connect(&m_ticker, &QTimer::timeout, this, &TimeCursor::tick);
}

double TimeCursor::time() const {
    return std::min(std::round(m_time * m_rate) / m_rate, m_duration);
}

Range TimeCursor::loop() const {
    return {std::clamp(m_loop.low, 0.0, m_duration), std::clamp(m_loop.high, 0.0, m_duration)};
}

void TimeCursor::setRun(double duration, int rate) {
    m_duration = duration;
    m_rate = rate;
    emit changed();
}

void TimeCursor::seek(double time) {
    m_time = std::max(time, 0.0);
    emit moved();
}

void TimeCursor::step(int frames) {
    setRunning(false);
    seek(std::min(time() + static_cast<double>(frames) / m_rate, m_duration));
}

void TimeCursor::setRunning(bool running) {
    if (running && m_duration > 0 && time() >= m_duration)
        seek(0);
    m_sinceTick.start();
    if (running)
        m_ticker.start();
    else
        m_ticker.stop();
    emit changed();
}

void TimeCursor::setSpeed(double speed) {
    m_speed = speed;
    emit changed();
}

void TimeCursor::setLoop(Range loop) {
    m_loop = {std::min(loop.low, loop.high), std::max(loop.low, loop.high)};
    setLooping(true);
}

void TimeCursor::setLooping(bool looping) {
    m_looping = looping;
    emit changed();
}

void TimeCursor::reset() {
    m_time = m_duration = 0;
    m_loop = {};
    m_looping = false;
    setRunning(false);
}

void TimeCursor::tick() {
    const double next = m_time + m_speed * static_cast<double>(m_sinceTick.restart()) / 1000;
    if (m_duration == 0) // The first run has not arrived.
        return;
    if (m_looping && loop().width() > 0) {
        seek(loop().contains(next) ? next : loop().low);
        return;
    }
    seek(std::min(next, m_duration));
    if (next >= m_duration)
        setRunning(false);
}

} // namespace shakedown
