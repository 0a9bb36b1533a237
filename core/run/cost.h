#pragma once

#include "core/base/value.h"

#include <chrono>

namespace shakedown {

/// Where a run's time went. It is measured by the clock, so it is in no hash, recording or comparison.
struct Cost {
    struct Stage {
        std::string name;
        double seconds = 0; ///< A step, on average.
    };

    std::vector<Stage> stages;
    Texts counters;          ///< The channels that count its work.
    double totalSeconds = 0; ///< Of the whole run, with whatever comes before its first step.
};

/// s since it was made.
class Stopwatch {
public:
    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count();
    }

private:
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

/// Times the stages of a source's steps. Reading the clock can cost as much as a stage, so only some steps are timed.
class StageClock {
public:
    /// It times nothing.
    StageClock() = default;
    /// `every` should be prime, so that it keeps in step with nothing in the source.
    StageClock(Texts names, std::size_t every) : m_names(std::move(names)), m_spent(m_names.size()), m_every(every) {}

    void startStep() {
        m_timing = m_every > 0 && m_steps++ % m_every == 0;
        if (m_timing)
            m_last = Clock::now();
    }
    /// The time since the last lap, or since the step started, goes to that stage.
    void lap(std::size_t stage) {
        if (!m_timing)
            return;
        const Clock::time_point now = Clock::now();
        m_spent[stage] += now - m_last;
        m_last = now;
    }

    [[nodiscard]] std::vector<Cost::Stage> stages() const {
        std::vector<Cost::Stage> all;
        for (std::size_t i = 0; m_steps > 0 && i < m_names.size(); ++i) {
            const std::size_t timed = (m_steps + m_every - 1) / m_every;
            all.push_back({m_names[i], std::chrono::duration<double>(m_spent[i]).count() / static_cast<double>(timed)});
        }
        return all;
    }

private:
    using Clock = std::chrono::steady_clock;

    Texts m_names;
    std::vector<Clock::duration> m_spent;
    std::size_t m_every = 0;
    std::size_t m_steps = 0;
    bool m_timing = false;
    Clock::time_point m_last;
};

} // namespace shakedown
