#include "sim/hose/nozzle.h"

#include "core/base/portable_math.h"
#include "core/base/random.h"
#include "sim/hose/layout.h"

#include <algorithm>
#include <cmath>

namespace shakedown::hose {

double Noise::operator()(Stream stream) const {
    const double cycles =
        m_cycles + 0.37 * static_cast<int>(stream); // Offset, so the streams do not all level off together.
    const double whole = std::floor(cycles);
    const auto knot = [&](double number) {
        return Random(m_seed, static_cast<std::uint64_t>(number) * 8 + stream).between(-1, 1);
    };
    return glm::mix(knot(whole), knot(whole + 1), portable::smoothStep(cycles - whole));
}

glm::dvec3 directionOf(const glm::dvec3& vector, const glm::dvec3& fallback) {
    const double length = glm::length(vector);
    return length < 1e-12 ? fallback : vector / length;
}

double thrustOf(const Parameters& parameters) {
    return glm::mix(parameters.nozzle.leastThrust, parameters.nozzle.mostThrust, parameters.pump.pressure());
}

glm::dvec3 pushOn(const Parameters& parameters, const Nozzle& nozzle, const RopeEnd& end, const Noise& noise) {
    const double acceleration = thrustOf(parameters) / parameters.nozzle.mass;
    if (!parameters.fix.direction)
        return -end.tangent * acceleration;

    const LeapParameters& leap = parameters.leap;
    const double high = std::clamp((end.grip.y - 1.5) / 2.3, 0.0, 1.0);
    const double low = std::clamp((0.7 - end.grip.y) / 0.7, 0.0, 1.0);
    const double lift = leap.lift * (0.45 + 0.55 * parameters.pump.pressure()) *
                        (1 + leap.surge * noise(Noise::Surge)) * (1 - 0.72 * end.tautness) * (1 - 0.9 * high) *
                        (1 - 0.5 * leap.tamed);
    const glm::dvec3 outward = directionOf((end.grip - outlet) * glm::dvec3(1, 0, 1), {});
    const glm::dvec3 added(leap.wander * noise(Noise::WanderX), lift + leap.floorLift * low,
                           leap.wander * noise(Noise::WanderZ));
    return (added - nozzle.facing * leap.recoil - outward * leap.homing) * acceleration;
}

void spinTowards(const glm::dvec3& wanted, double easing, double seconds, Nozzle& nozzle) {
    const glm::dvec3 axis = glm::cross(nozzle.facing, wanted);
    // Past a right angle the pull stays at full strength, or a nozzle that faces backwards would never turn round.
    const glm::dvec3 pull = glm::dot(nozzle.facing, wanted) < 0 ? directionOf(axis, {0, 1, 0}) : axis;
    const double pace = 2 * easing * seconds;
    nozzle.spin =
        (nozzle.spin + pull * (2 * easing * pace)) / ((1 + pace) * (1 + pace)); // Implicit, so any step is stable.
    nozzle.facing = directionOf(nozzle.facing + glm::cross(nozzle.spin, nozzle.facing) * seconds);
}

} // namespace shakedown::hose
