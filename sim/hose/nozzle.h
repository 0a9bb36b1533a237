#pragma once

#include "sim/hose/parameters.h"

#include <glm/glm.hpp>

#include <cstdint>

namespace shakedown::hose {

/// Rigid, on the last node of the rope, which is its grip.
struct Nozzle {
    enum class State { Seated, Held, Wild };

    State state = State::Seated;
    glm::dvec3 facing{1, 0, 0};
    glm::dvec3 spin{}; ///< rad/s

    bool operator==(const Nozzle&) const = default;
};

/// Smooth, from −1 to 1, and a pure function of the time, so it has no state to save.
class Noise {
public:
    enum Stream : std::uint8_t { Surge, WanderX, WanderZ, WobbleX, WobbleY, WobbleZ };

    Noise(std::uint64_t seed, double cycles) : m_seed(seed), m_cycles(cycles) {}
    [[nodiscard]] double operator()(Stream stream) const;

private:
    std::uint64_t m_seed;
    double m_cycles;
};

/// The end of the rope, as the push sees it.
struct RopeEnd {
    glm::dvec3 grip{};
    glm::dvec3 tangent{}; ///< Of the last link, outward.
    double tautness = 0;  ///< From 0 to 1.
};

/// N
double thrustOf(const Parameters& parameters);

/// Of a wild nozzle, in m/s². Its direction is not normalised, and the node's inverse mass does not enter.
glm::dvec3 pushOn(const Parameters& parameters, const Nozzle& nozzle, const RopeEnd& end, const Noise& noise);

/// Turns it towards `wanted`, as a critically damped spring that lags by 1 ÷ `easing`.
void spinTowards(const glm::dvec3& wanted, double easing, double seconds, Nozzle& nozzle);

/// `fallback` for a vector with no length.
glm::dvec3 directionOf(const glm::dvec3& vector, const glm::dvec3& fallback = {1, 0, 0});

} // namespace shakedown::hose
