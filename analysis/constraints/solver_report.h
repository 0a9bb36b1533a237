#pragma once

#include "analysis/constraints/solver_reading.h"
#include "core/run/source.h"

namespace shakedown {

/// Turns the readings of a run's steps into channels, metrics and findings.
class SolverReport {
public:
    /// What the findings call things, and how this source mends each fault, beside the general remedy.
    struct Words {
        std::string pushed = "the particle";
        std::string directionRemedy;
        std::string massRemedy;
        std::string passesRemedy;
    };

    /// There is a channel of residuals for each of the first `passes`, up to `mostPassChannels`.
    SolverReport(int passes, Words words);
    static constexpr int mostPassChannels = 32;

    /// None is part of the run's hash.
    [[nodiscard]] std::vector<ChannelInfo> channels() const;
    /// Writes a value for each of them. A reading with no residuals is a step that was not measured.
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
    std::pair<double, double> m_worstResidual{0, 0}; ///< And its time.
};

} // namespace shakedown
