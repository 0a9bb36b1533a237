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
    return own.empty() ? general : general + " Here: " + own;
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
        {"push.total", "m/s²", "What the push would give the particle if it were free", 4},
        {"push.along", "m/s²", "The part of it along the particle's stiff links", 3},
        {"push.across", "m/s²", "The part of it across them", 2},
        {"push.removed", "", "The share of the push that the solver undoes in this step", 1},
        {"push.effective_mass", "×", "Free motion over actual motion, in the particle's own masses", 5},
        {"push.mass_along", "×", "The same, for a push wholly along its links", 6},
        {"push.sustained_mass", "×", "All that it is linked to, which a steady push along a straight chain must move",
         7},
        {"solver.residual", "m/m", "The strain left in the rigid links after the last pass, as a root mean square", 0}};
    for (std::size_t pass = 1; pass <= m_passes; ++pass)
        channels.push_back({"solver.after_pass." + std::to_string(pass), "m/m", "The residual after this pass",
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
         .message = "The push on " + m_words.pushed + " lies along the constraint that undoes it",
         .why = "Of " + quantityText(m_total.value(), "m/s²") + ", " + percentText(across) +
                " is across its links. Only that part can swing it; the rest stretches or squashes a link, which the "
                "solver then puts right. A stronger push changes nothing.",
         .remedy =
             withOwnRemedy(m_words.directionRemedy, "Give the push a part across the link, such as lift or a wobble."),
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
         .message = "Along its links, " + m_words.pushed + " weighs as much as all that it is linked to",
         .why = "Corrections are shared by inverse mass, and it is no heavier than its share of the rest. It moves as "
                "if " +
                roundedText(overAStep, 2) + " times its own mass over one step, and " + roundedText(sustained, 3) +
                " times under a steady push, so " + quantityText(m_total.value(), "m/s²") + " becomes " +
                roundedText(m_total.value() / sustained, 2) + ". The solver removes " + percentText(m_removed.value()) +
                " of the push in each step.",
         .remedy =
             withOwnRemedy(m_words.massRemedy, "While it is pushed, make it heavier: multiply its inverse mass by " +
                                                   roundedText(3 / (sustained - 1), 2) + " or less."),
         .time = m_pushedTimes[m_pushedTimes.size() / 2],
         .channels = {"push.removed", "push.mass_along"}});
}

void SolverReport::reportResidual(Sink& sink) const {
    if (!(m_lastResidual.value() > mostResidual))
        return;
    sink.addFinding(
        {.kind = "unconverged",
         .message = "The solver leaves rigid links " + percentText(m_lastResidual.value()) + " off their length",
         .why = "That is the mean after the last pass; after the first it is " + percentText(m_firstResidual.value()) +
                ". Links that should be rigid then act as rubber, with a stiffness that depends on the step.",
         .remedy =
             withOwnRemedy(m_words.passesRemedy, "Use a shorter step, more passes, or masses that are more alike."),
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
