#pragma once

#include "core/base/value.h"
#include "core/platform/system.h"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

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

/// Times the stages of a source's steps. Reading the clock can cost as much as a stage, so only some steps are timed.
class StageClock {
public:
    /// It times nothing.
    StageClock() = default;
    /// `every` should be prime, so that it keeps in step with nothing in the source.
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

    /// The time since the last lap, or since the step started, goes to that stage.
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

    /// One pause of the thread would otherwise count for as many steps as a timed one stands for.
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
