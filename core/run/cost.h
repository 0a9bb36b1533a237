#pragma once

#include "core/base/value.h"
#include "core/platform/system.h"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

namespace shakedown {

/// Where a run's time went. It is wall-clock time, so it is left out of hashes, recordings and comparisons.
struct Cost {
    struct Stage {
        std::string name;
        double seconds = 0; ///< Average time per step.
    };

    std::vector<Stage> stages;
    Texts counters;          ///< Names of the channels that count the source's work.
    double totalSeconds = 0; ///< Time for the whole run, including setup before the first step.
};

/// Times the stages of a source's steps. Reading the clock can cost as much as a stage, so only some steps are timed.
class StageClock {
public:
    /// A clock that times nothing.
    StageClock() = default;
    /// Times one step in `every`, which should be prime so that it matches no cycle in the source.
    StageClock(Texts names, std::size_t every)
        : m_names(std::move(names)), m_spent(m_names.size()), m_inStep(m_names.size()), m_every(every) {}

    void startStep() {
        if (m_timing)
            keepUnlessInterrupted();
        m_timing = m_every > 0 && m_steps++ % m_every == 0;
        if (m_timing) {
            m_busyAtStart = platform::threadTime();
            m_last = Clock::now();
        }
    }

    /// Adds the time since the last lap, or since the step started, to `stage`.
    void lap(std::size_t stage) {
        if (!m_timing)
            return;
        const Clock::time_point now = Clock::now();
        m_inStep[stage] += now - m_last;
        m_last = now;
    }

    [[nodiscard]] std::vector<Cost::Stage> stages() const {
        std::vector<Cost::Stage> all;
        for (std::size_t i = 0; m_steps > 0 && i < m_names.size(); ++i)
            all.push_back({m_names[i], std::chrono::duration<double>(m_kept > 0 ? m_spent[i] : m_inStep[i]).count() /
                                           static_cast<double>(std::max<std::size_t>(m_kept, 1))});
        return all;
    }

private:
    using Clock = std::chrono::steady_clock;

    /// Discards a timed step during which the thread was paused, as the pause would count for `m_every` steps.
    void keepUnlessInterrupted() {
        const bool whole =
            std::reduce(m_inStep.begin(), m_inStep.end()) < (platform::threadTime() - m_busyAtStart) * 5 / 4;
        for (std::size_t i = 0; i < m_spent.size(); ++i)
            m_spent[i] += std::exchange(m_inStep[i], {}) * (whole ? 1 : 0);
        m_kept += whole ? 1 : 0;
    }

    Texts m_names;
    std::vector<Clock::duration> m_spent;
    std::vector<Clock::duration> m_inStep;
    Clock::duration m_busyAtStart{};
    std::size_t m_kept = 0;
    std::size_t m_every = 0;
    std::size_t m_steps = 0;
    bool m_timing = false;
    Clock::time_point m_last;
};

} // namespace shakedown
