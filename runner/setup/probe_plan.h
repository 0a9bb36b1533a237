#pragma once

#include "core/run/script.h"
#include "runner/setup/setup.h"

namespace shakedown {

/// The probe steps that apply to a setup, checked against its source, and the frames at which they are taken.
class ProbePlan {
public:
    /// One execution of a step, from frame `first` up to frame `end`.
    struct Firing {
        const ProbeStep* step = nullptr;
        std::size_t first = 0;
        std::size_t end = never;
    };
    static constexpr std::size_t never = std::numeric_limits<std::size_t>::max();

    /// Schedules the steps that have no `when`. Refuses a name or a value that the source does not have, in any step.
    ProbePlan(const Setup& setup, const Simulation& simulation);

    [[nodiscard]] const std::vector<const ProbeStep*>& steps() const { return m_steps; }
    /// The firings, in order of their first frames.
    [[nodiscard]] const std::vector<Firing>& firings() const { return m_firings; }
    /// Null if the step has not been taken.
    [[nodiscard]] const Firing* lastFiringOf(const ProbeStep& step) const;
    [[nodiscard]] std::size_t frameAt(double seconds) const;

    void start(const ProbeStep& step, std::size_t frame);
    /// Ends the step's last firing at `frame`.
    void stop(const ProbeStep& step, std::size_t frame);

    /// Builds the script. Refuses steps that set tunables to a combination that the source does not allow.
    [[nodiscard]] Script script() const;

private:
    void addGiven(const Firing& firing, Script& script) const;
    void applySettings(const ProbeStep& step, Tuning& tuning) const;

    const Setup& m_setup;
    const Simulation& m_simulation;
    std::vector<const ProbeStep*> m_steps;
    std::vector<Firing> m_firings;
};

} // namespace shakedown
