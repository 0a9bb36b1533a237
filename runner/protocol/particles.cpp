#include "runner/protocol/particles.h"

#include "analysis/constraints/solver_drawing.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "runner/protocol/message.h"

namespace shakedown::game {
namespace {

std::uint32_t particleIn(const Message& entry, const char* key, std::size_t count) {
    const double number = numberIn(entry, key);
    if (!(number >= 0 && number < static_cast<double>(count)))
        throw BadMessage("there is no particle " + exactText(number));
    return static_cast<std::uint32_t>(number);
}

} // namespace

Particles::Particles(const Message& message)
    : m_positions(pointsIn(message, "positions")), m_coasted(m_positions),
      m_inverseMasses(numbersIn(message, "inverse_masses")), m_seconds(numberIn(message, "dt")),
      m_passes(static_cast<int>(std::clamp(numberIn(message, "passes", 8), 1.0, 200.0))) {
    const std::vector<glm::dvec3> velocities = pointsIn(message, "velocities");
    if (m_positions.empty() || m_positions.size() > limits::gameParticles || !(m_seconds > 0))
        throw BadMessage("there must be from 1 to " + counted(limits::gameParticles, "particle") + ", and a step");
    if (m_inverseMasses.size() != m_positions.size() ||
        (!velocities.empty() && velocities.size() != m_positions.size()) ||
        !std::ranges::all_of(m_inverseMasses, [](double inverse) { return inverse >= 0; }))
        throw BadMessage("each particle needs one inverse mass of 0 or more, and one velocity if any has");
    for (std::size_t i = 0; i < velocities.size(); ++i)
        m_coasted[i] += velocities[i] * (m_inverseMasses[i] > 0 ? m_seconds : 0);
    readLinks(message);
    readPushes(message);
}

void Particles::readLinks(const Message& message) {
    for (const Message& link : listIn(message, "constraints", 5 * limits::gameParticles))
        m_links.push_back({particleIn(link, "a", m_positions.size()), particleIn(link, "b", m_positions.size()),
                           numberIn(link, "length"), numberIn(link, "compliance", 0),
                           numberIn(link, "minimum", 0) != 0});
}

void Particles::readPushes(const Message& message) {
    for (const Message& entry : listIn(message, "pushes", limits::gameParticles)) {
        ParticlePush push{particleIn(entry, "particle", m_positions.size())};
        push.acceleration = fieldOf(entry, "force") ? pointIn(entry, "force") * m_inverseMasses[push.particle]
                                                    : pointIn(entry, "acceleration");
        if (glm::length(push.acceleration) > glm::length(m_push.acceleration))
            m_push = push;
    }
}

void Particles::solve(std::span<glm::dvec3> positions, const std::function<void()>& afterPass) const {
    Numbers impulses(m_links.size());
    for (int pass = 0; pass < m_passes; ++pass) {
        for (std::size_t i = 0; i < m_links.size(); ++i) {
            const shakedown::Link& link = m_links[i];
            const glm::dvec3 span = positions[link.b] - positions[link.a];
            const double length = glm::length(span);
            const double give = link.compliance / (m_seconds * m_seconds);
            const double weight = m_inverseMasses[link.a] + m_inverseMasses[link.b];
            if (length == 0 || weight == 0 || (link.isMinimum && length > link.length))
                continue;
            const double impulse = (link.length - length - give * impulses[i]) / (weight + give);
            impulses[i] += impulse;
            positions[link.a] -= span * (impulse * m_inverseMasses[link.a] / length);
            positions[link.b] += span * (impulse * m_inverseMasses[link.b] / length);
        }
        if (afterPass)
            afterPass();
    }
}

SolverReading Particles::read() const {
    const ParticleStep step{
        m_positions, m_coasted, m_inverseMasses, m_links, m_push, m_seconds, std::bind_front(&Particles::solve, this)};
    SolverReading reading = readSolver(step);
    reading.residuals.back() = residualOf(step, m_positions);
    return reading;
}

void Particles::addTo(Drawing& drawing) const {
    double total = 0;
    for (const shakedown::Link& link : m_links)
        total += link.length;
    const auto thickness = static_cast<float>(m_links.empty() ? 0.02 : total / static_cast<double>(m_links.size()) / 8);
    Strokes links{.id = "links", .layer = "Particles", .radius = thickness, .about = {"The links", {"solver."}}};
    for (const shakedown::Link& link : m_links)
        if (!link.isMinimum)
            links.lines.push_back({m_positions[link.a], m_positions[link.b], rgb(0x59616e)});
    drawing.strokes.push_back(std::move(links));
    drawSolver(m_positions, m_links, m_push.particle, read(), thickness, drawing);
}

} // namespace shakedown::game
