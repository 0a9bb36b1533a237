#include "workbench/time_cursor.h"

#include <algorithm>
#include <cmath>

namespace shakedown {

TimeCursor::TimeCursor() {
    m_ticker.setInterval(16);
    connect(&m_ticker, &QTimer::timeout, this, &TimeCursor::tick);
}

double TimeCursor::onFrame(double time) const {
    if (m_clock.size() == 0)
        return 0;
    const std::size_t row = m_clock.rowAt(time);
    return m_clock.at(row + 1 < m_clock.size() && time - m_clock.at(row) > m_clock.lengthOf(row) / 2 ? row + 1 : row);
}

std::optional<double> TimeCursor::second() const {
    return m_second ? std::optional(onFrame(*m_second)) : std::nullopt;
}

Range TimeCursor::range() const {
    return m_second ? Range{std::min(time(), *second()), std::max(time(), *second())} : whole();
}

Range TimeCursor::loop() const {
    return {std::clamp(m_loop.low, whole().low, whole().high), std::clamp(m_loop.high, whole().low, whole().high)};
}

void TimeCursor::setClock(Axis clock, bool grows) {
    m_grows = grows;
    m_clock = std::move(clock);
    m_decimals = decimalsFor(m_clock);
    emit changed();
}

void TimeCursor::seek(double time) {
    m_time = time;
    emit moved();
}

void TimeCursor::step(int frames) {
    setRunning(false);
    if (m_clock.size() == 0)
        return;
    // Rows with the same time count as one frame.
    const Rows here = m_clock.rowsBetween(time(), time());
    const auto from = static_cast<std::ptrdiff_t>(frames > 0 ? here.end - 1 : here.first);
    seek(m_clock.at(std::clamp<std::ptrdiff_t>(from + frames, 0, std::ssize(m_clock) - 1)));
}

void TimeCursor::setSecond(std::optional<double> time) {
    m_second = time;
    emit moved();
    emit changed();
}

void TimeCursor::setRunning(bool running) {
    if (running && duration() > 0 && time() >= whole().high)
        seek(whole().low);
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
    m_clock = {};
    m_time = -unbounded;
    m_second.reset();
    m_loop = {};
    m_looping = false;
    setRunning(false);
}

void TimeCursor::tick() {
    const double next = std::max(m_time, whole().low) + m_speed * static_cast<double>(m_sinceTick.restart()) / 1000;
    if (duration() == 0) // The first run has not arrived.
        return;
    if (m_looping && loop().width() > 0) {
        seek(loop().contains(next) ? next : loop().low);
        return;
    }
    seek(std::min(next, whole().high));
    if (next >= whole().high && !m_grows)
        setRunning(false);
}

} // namespace shakedown
