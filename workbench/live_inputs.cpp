#include "workbench/live_inputs.h"

#include "core/base/numbers.h"

#include <thread>
#include <utility>

namespace shakedown {

LiveInputs::LiveInputs(Drive before, int rate)
    : m_rate(rate), m_drive(std::move(before)), m_firstFrame(std::llround(m_drive.end.value_or(0) * rate)),
      m_values(m_drive.tracks.size()), m_taps(m_drive.tracks.size()) {}

void LiveInputs::set(std::size_t input, double value) {
    const std::scoped_lock lock(m_mutex);
    m_values.at(input) = value;
    if (value != 0)
        m_taps.at(input) = value;
}

void LiveInputs::finish() {
    const std::scoped_lock lock(m_mutex);
    m_finished = true;
}

void LiveInputs::retune(std::shared_ptr<const Tuning> tuning) {
    const std::scoped_lock lock(m_mutex);
    m_tuning = std::move(tuning);
}

std::shared_ptr<const Tuning> LiveInputs::poll(const Drive& soFar) {
    m_drive = soFar;
    m_show();
    const std::scoped_lock lock(m_mutex);
    return m_finished ? nullptr : m_tuning;
}

Driving LiveInputs::read(std::size_t frame, std::span<double> values) {
    using namespace std::chrono_literals;
    const double time = static_cast<double>(frame) / m_rate;
    const auto sinceStart = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(time));
    if (frame < m_firstFrame)
        return m_lead->read(frame, values);
    if (frame == m_firstFrame) { // Part way through a run, the player needs a moment to see where things are.
        if (frame > 0)
            m_show();
        m_start = Clock::now() + (frame > 0 ? 1s : 0s) - sinceStart;
    } else if (Clock::now() - m_shown >= 16ms) {
        m_show();
        m_shown = Clock::now();
    }
    std::this_thread::sleep_until(m_start + sinceStart);

    const std::scoped_lock lock(m_mutex);
    const double precision = m_rate <= 500 ? 1e-3 : 1e-5; // Seconds. Well under half a step, and short as text.
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double tap = std::exchange(m_taps[i], 0);
        values[i] = m_values[i] != 0 ? m_values[i] : tap;
        auto& changes = m_drive.tracks[i].changes;
        if (changes.empty() || changes.back().value != values[i])
            changes.push_back({snapped(time, precision), values[i]});
    }
    m_drive.end = snapped(time + 1.0 / m_rate, precision);
    return m_finished ? Driving::EndOfRun : Driving::Player;
}

} // namespace shakedown
