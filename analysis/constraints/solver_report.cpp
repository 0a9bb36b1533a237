#include "analysis/constraints/solver_report.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace shakedown {
namespace {

// The thresholds of the findings. docs/design/solver.md gives the reasons.
constexpr double leastShareAcross = 0.1;

constexpr double heaviestSustained = 6;
constexpr double mostResidual = 0.05;

std::string percentText(double share) {
    return fixedText(share * 100, share < 0.095 ? 1 : 0) + "%";
}

std::string withOwnRemedy(const std::string& own, const std::string& general) {
    return own.empty() ? general : general + " In this case: " + own;
}

} // namespace

void SolverReport::Mean::add(double value) {
    if (std::isfinite(value)) {
        sum += value;
        ++count;
    }
}

SolverReport::SolverReport(int passes, Words words)
    : m_passes(std::clamp(passes, 0, mostPassChannels)), m_words(std::move(words)) {}

std::vector<ChannelInfo> SolverReport::channels() const {
    std::vector<ChannelInfo> channels{
        {"push.total", "m/s²", "Acceleration that the push would give the particle if it had no links", 4},
        {"push.along", "m/s²", "Part of the push that acts along the particle's stiff links", 3},
        {"push.across", "m/s²", "Part of the push that acts at right angles to the particle's stiff links", 2},
        {"push.removed", "", "Share of the push that the solver undoes in this step", 1},
        {"push.effective_mass", "×", "How heavy the pushed particle acts in this step, as a multiple of its own mass",
         5},
        {"push.mass_along", "×",
         "How heavy the particle acts when pushed along its links, as a multiple of its own mass", 6},
        {"push.sustained_mass", "×",
         "Linked mass that a steady push must move, as a multiple of the particle's own mass", 7},
        {"solver.residual", "m/m", "Root mean square strain left in the rigid links after the solver's last pass", 0}};
    for (std::size_t pass = 1; pass <= m_passes; ++pass)
        channels.push_back({"solver.after_pass." + std::to_string(pass), "m/m",
                            "Root mean square strain left in the rigid links after this solver pass",
                            static_cast<int>(pass)});
    for (ChannelInfo& channel : channels)
        channel.isMeasurement = true;
    return channels;
}

void SolverReport::add(const SolverReading& reading, double time, std::span<double> values) {
    const Numbers& residuals = reading.residuals;
    const std::array own{glm::length(reading.along + reading.across),
                         glm::length(reading.along),
                         glm::length(reading.across),
                         reading.removed,
                         reading.effectiveMass,
                         reading.massAlong,
                         reading.sustainedMass,
                         residuals.empty() ? missing : residuals.back()};
    std::ranges::copy(own, values.begin());
    for (std::size_t pass = 0; pass < m_passes; ++pass)
        values[own.size() + pass] = pass < residuals.size() ? residuals[pass] : missing;
    if (residuals.empty())
        return;

    m_firstResidual.add(residuals.front());
    m_lastResidual.add(residuals.back());
    m_worstResidual = std::max(m_worstResidual, {residuals.back(), time});
    if (std::isnan(reading.removed))
        return;
    m_pushedTimes.push_back(time);
    m_total.add(own[0]);
    m_along.add(own[1]);
    m_across.add(own[2]);
    m_removed.add(reading.removed);
    m_keptAlong.add(1 / reading.massAlong); // Average the inverse, as one immovable mass would swamp the mean.
    m_sustained.add(reading.sustainedMass);
}

void SolverReport::reportDirection(Sink& sink) const {
    const double across = m_across.value() / m_total.value();
    if (!(across < leastShareAcross))
        return;
    sink.addFinding(
        {.kind = "push_along_constraint",
         .message = "The push on " + m_words.pushed + " acts along a constraint, so the solver undoes the push",
         .why = "Only " + percentText(across) + " of the " + quantityText(m_total.value(), "m/s²") +
                " push acts at right angles to the links. Only that part can swing the particle; the rest stretches or "
                "squashes a link, which the solver then corrects. A stronger push changes nothing.",
         .remedy = withOwnRemedy(m_words.directionRemedy,
                                 "Give the push a component at right angles to the link, such as lift or a wobble."),
         .time = m_pushedTimes[m_pushedTimes.size() / 2],
         .channels = {"push.across", "push.along"}});
}

void SolverReport::reportMass(Sink& sink) const {
    const double overAStep = 1 / m_keptAlong.value();
    const double sustained = m_sustained.value();
    if (!(sustained > heaviestSustained && m_along.value() > m_total.value() / 10))
        return;
    sink.addFinding(
        {.kind = "effective_mass",
         .message =
             "When pushed along its links, " + m_words.pushed + " acts as heavy as everything that it is linked to",
         .why = "The solver shares corrections by inverse mass, and the pushed particle is light compared with "
                "everything linked to it. The particle moves as if it had " +
                roundedText(overAStep, 2) + " times its own mass over one step, and " + roundedText(sustained, 3) +
                " times under a steady push, so " + quantityText(m_total.value(), "m/s²") + " becomes " +
                roundedText(m_total.value() / sustained, 2) + ". The solver removes " + percentText(m_removed.value()) +
                " of the push in each step.",
         .remedy = withOwnRemedy(m_words.massRemedy,
                                 "Make the particle heavier while it is pushed: multiply its inverse mass by " +
                                     roundedText(3 / (sustained - 1), 2) + " or less."),
         .time = m_pushedTimes[m_pushedTimes.size() / 2],
         .channels = {"push.removed", "push.mass_along"}});
}

void SolverReport::reportResidual(Sink& sink) const {
    if (!(m_lastResidual.value() > mostResidual))
        return;
    sink.addFinding(
        {.kind = "unconverged",
         .message = "The solver leaves rigid links " + percentText(m_lastResidual.value()) + " too long or too short",
         .why = "This is the mean error after the solver's last pass; after the first pass, the error is " +
                percentText(m_firstResidual.value()) +
                ". Links that should be rigid then act like rubber, with a stiffness that depends on the time step.",
         .remedy = withOwnRemedy(m_words.passesRemedy,
                                 "Use a shorter time step, more solver passes, or masses that are more alike."),
         .time = m_worstResidual.second,
         .channels = {"solver.residual"}});
}

void SolverReport::finish(Sink& sink) const {
    sink.addMetric({"push_across_share", m_across.value() / m_total.value()});
    sink.addMetric({"force_removed", m_removed.value()});
    sink.addMetric({"effective_mass", 1 / m_keptAlong.value(), "×"});
    sink.addMetric({"sustained_mass", m_sustained.value(), "×"});
    sink.addMetric({"residual", m_lastResidual.value(), "m/m"});
    reportDirection(sink);
    reportMass(sink);
    reportResidual(sink);
}

} // namespace shakedown
