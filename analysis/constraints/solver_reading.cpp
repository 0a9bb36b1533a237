#include "analysis/constraints/solver_reading.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shakedown {
namespace {

using Positions = std::vector<glm::dvec3>;

/// Whether the link is stiff enough to pull its particles back within about `seconds`.
bool answersWithin(double seconds, const Link& link, const ParticleStep& step) {
    return link.compliance <= (step.inverseMasses[link.a] + step.inverseMasses[link.b]) * seconds * seconds;
}

/// A link that is not stiff is a spring: it gives way to a push for long enough to be seen.
bool isStiff(const Link& link, const ParticleStep& step) {
    return answersWithin(0.04, link, step);
}

/// A minimum-distance link resists only when it is at that distance, and the push would shorten it further.
bool resistsPush(const Link& link, const ParticleStep& step) {
    if (!link.isMinimum || !isStiff(link, step))
        return isStiff(link, step);
    const std::uint32_t other = link.a == step.push.particle ? link.b : link.a;
    const glm::dvec3 toOther = step.positions[other] - step.positions[step.push.particle];
    return glm::length(toOther) <= link.length * (1 + 1e-6) && glm::dot(toOther, step.push.acceleration) > 0;
}

/// The part of the push that lies in the directions of the particle's links. Two links that are within 17° of one line
/// count as that line, or the least bend in a rope would seem to hold a whole plane.
glm::dvec3 partAlongLinks(const ParticleStep& step) {
    constexpr double leastSine = 0.3;
    Positions directions;
    glm::dvec3 along{};
    for (const Link& link : step.links) {
        if ((link.a != step.push.particle && link.b != step.push.particle) || !resistsPush(link, step))
            continue;
        const glm::dvec3 span = step.positions[link.b] - step.positions[link.a];
        glm::dvec3 fresh = span;
        for (const glm::dvec3& direction : directions)
            fresh -= direction * glm::dot(fresh, direction);
        if (glm::length(fresh) > leastSine * glm::length(span)) {
            const glm::dvec3& direction = directions.emplace_back(glm::normalize(fresh));
            along += direction * glm::dot(step.push.acceleration, direction);
        }
    }
    return along;
}

double linkedMass(const ParticleStep& step) {
    std::vector<std::size_t> leader(step.positions.size());
    std::iota(leader.begin(), leader.end(), 0);
    const auto leaderOf = [&](std::size_t particle) {
        while (leader[particle] != particle)
            particle = leader[particle] = leader[leader[particle]];
        return particle;
    };
    for (const Link& link : step.links)
        if (!link.isMinimum && isStiff(link, step) && step.inverseMasses[link.a] > 0 && step.inverseMasses[link.b] > 0)
            leader[leaderOf(link.b)] = leaderOf(link.a);
    double mass = 0;
    for (std::size_t particle = 0; particle < leader.size(); ++particle)
        if (leaderOf(particle) == leaderOf(step.push.particle))
            mass += 1 / step.inverseMasses[particle];
    return mass;
}

/// Solves a copy of the step with `acceleration`, and returns the pushed particle's position. `residuals` may be null.
glm::dvec3 solvedWith(const ParticleStep& step, const glm::dvec3& acceleration, Numbers* residuals) {
    Positions positions(step.coasted.begin(), step.coasted.end());
    if (step.inverseMasses[step.push.particle] > 0)
        positions[step.push.particle] += acceleration * step.seconds * step.seconds;
    const auto measure = [&] { residuals->push_back(residualOf(step, positions)); };
    step.solve(positions, residuals ? std::function<void()>(measure) : nullptr);
    return positions[step.push.particle];
}

} // namespace

double strainOf(const Link& link, std::span<const glm::dvec3> positions) {
    const double excess = glm::distance(positions[link.a], positions[link.b]) - link.length;
    return (link.isMinimum && excess > 0) || link.length == 0 ? 0 : excess / link.length;
}

double residualOf(const ParticleStep& step, std::span<const glm::dvec3> positions) {
    double squares = 0;
    double count = 0;
    for (const Link& link : step.links) {
        if (answersWithin(step.seconds / 4, link, step)) { // A softer link is meant to stretch.
            const double strain = strainOf(link, positions);
            squares += strain * strain;
            ++count;
        }
    }
    return count == 0 ? 0 : std::sqrt(squares / count);
}

SolverReading readSolver(const ParticleStep& step) {
    SolverReading reading;
    const glm::dvec3& push = step.push.acceleration;
    const glm::dvec3 pushed = solvedWith(step, push, &reading.residuals);
    const double size = glm::length(push);
    if (!(size > 0))
        return reading;

    const glm::dvec3 unpushed = solvedWith(step, {}, nullptr);
    const auto shareKept = [&](const glm::dvec3& end, const glm::dvec3& acceleration) {
        return glm::dot(end - unpushed, acceleration) / (size * size * step.seconds * step.seconds);
    };
    const auto massFor = [](double kept) { return 1 / std::max(kept, 1 / SolverReading::immovable); };
    reading.along = partAlongLinks(step);
    if (glm::distance(reading.along, push) < size * 1e-12) // They differ only by rounding error.
        reading.along = push;
    reading.across = push - reading.along;
    reading.removed = 1 - shareKept(pushed, push);
    reading.effectiveMass = massFor(1 - reading.removed);
    if (const double share = glm::length(reading.along) / size; share > 1e-9)
        reading.massAlong = massFor(shareKept(solvedWith(step, reading.along / share, nullptr), reading.along / share));
    if (const double inverseMass = step.inverseMasses[step.push.particle]; inverseMass > 0)
        reading.sustainedMass = linkedMass(step) * inverseMass;
    return reading;
}

} // namespace shakedown
