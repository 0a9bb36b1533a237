#pragma once

#include "analysis/constraints/solver_reading.h"
#include "core/run/simulation.h"

namespace shakedown {

/// Turns the readings of a run's steps into channels, metrics and findings.
class SolverReport {
public:
    /// Text for the findings: the pushed particle's name, and this source's own remedies, added to the general ones.
    struct Words {
        std::string pushed = "the particle";
        std::string directionRemedy;
        std::string massRemedy;
        std::string passesRemedy;
    };

    /// Each of the first `passes` solver passes gets a residual channel, up to `mostPassChannels`.
    SolverReport(int passes, Words words);
    static constexpr int mostPassChannels = 32;

    /// The report's channels. They are left out of the run's hash.
    [[nodiscard]] std::vector<ChannelInfo> channels() const;
    /// Writes one value for each channel into `values`. A reading with no residuals means an unmeasured step.
    void add(const SolverReading& reading, double time, std::span<double> values);
    void finish(Sink& sink) const;

private:
    struct Mean {
        double sum = 0;
        double count = 0;

        void add(double value);
        [[nodiscard]] double value() const { return count == 0 ? missing : sum / count; }
    };

    void reportDirection(Sink& sink) const;
    void reportMass(Sink& sink) const;
    void reportResidual(Sink& sink) const;

    std::size_t m_passes;
    Words m_words;
    Numbers m_pushedTimes;
    Mean m_total, m_along, m_across, m_removed, m_keptAlong, m_sustained, m_firstResidual, m_lastResidual;
    std::pair<double, double> m_worstResidual{0, 0}; ///< The largest residual, and its time.
};

} // namespace shakedown
