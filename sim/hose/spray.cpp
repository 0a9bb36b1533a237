#include "sim/hose/spray.h"

#include "core/base/portable_math.h"

#include <algorithm>
#include <cmath>

namespace shakedown::hose {
namespace {

/// Returns a splash that starts where the jet lands. It fans out about the jet's horizontal direction: ±35° for a
/// grazing jet, and ±150° for a jet that points straight down.
Jet sheetFrom(const SprayParameters& parameters, const Jet& jet, double gravity, Random& random) {
    constexpr double degree = portable::pi / 180;
    const double flight = jet.flightTime(gravity);
    const double speed = glm::length(jet.velocity);
    const glm::dvec2 level(jet.velocity.x, jet.velocity.z);
    const double steepness = speed > 0 ? std::max(-jet.velocity.y / speed, 0.0) : 1;
    const double turn = random.between(-1, 1) * (35 + 115 * steepness) * degree;
    const glm::dvec2 ahead = glm::length(level) > 1e-6 ? glm::normalize(level) : glm::dvec2(1, 0);
    const glm::dvec2 away = (ahead * portable::cos(turn) + glm::dvec2(-ahead.y, ahead.x) * portable::sin(turn)) *
                            speed * random.between(0.25, 0.6);
    return {{jet.origin.x + level.x * flight, 0, jet.origin.z + level.y * flight},
            {away.x, parameters.sheetRise * random.between(1, 1.8), away.y}};
}

} // namespace

glm::dvec3 Drop::at(double time) const {
    const double age = time - born;
    return origin + velocity * age - glm::dvec3(0, gravity * age * age / 2, 0);
}

double Jet::flightTime(double gravity) const {
    return (velocity.y + std::sqrt(velocity.y * velocity.y + 2 * gravity * std::max(origin.y, 0.0))) / gravity;
}

void stepSpray(const SprayParameters& parameters, double gravity, const std::optional<std::pair<Jet, Jet>>& jets,
               double time, double seconds, Spray& spray) {
    const double end = time + seconds;
    std::erase_if(spray.drops, [&](const Drop& drop) { return drop.lands <= end; });
    Births& births = spray.lastBirths = {};
    if (!jets)
        return;
    spray.due += parameters.rate * seconds;
    const double whole = std::floor(spray.due);
    spray.due -= whole;
    births.born = static_cast<int>(std::clamp<double>(parameters.pool - std::ssize(spray.drops), 0, whole));

    const auto& [before, after] = *jets;
    for (int number = 0; number < births.born; ++number) {
        const double share = (number + 0.5) / births.born;
        Jet jet{glm::mix(before.origin, after.origin, share), glm::mix(before.velocity, after.velocity, share)};
        const double scatter = glm::length(jet.velocity) * parameters.spread;
        for (int axis = 0; axis < 3; ++axis)
            jet.velocity[axis] += spray.random.between(-scatter, scatter);
        if (parameters.sheet && jet.flightTime(gravity) < parameters.sheetWithin) {
            jet = sheetFrom(parameters, jet, gravity, spray.random);
            ++births.inSheet;
        }
        const double born = time + seconds * share;
        const double life = jet.flightTime(gravity);
        births.brief += life < leastSeenLife || born + life <= end ? 1 : 0;
        if (born + life <= end)
            ++births.stillborn;
        else
            spray.drops.push_back({jet.origin, jet.velocity, gravity, born, born + life});
    }
}

} // namespace shakedown::hose
