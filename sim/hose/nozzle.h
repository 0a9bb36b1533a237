#pragma once

#include "sim/hose/parameters.h"

#include <glm/glm.hpp>

#include <cstdint>

namespace shakedown::hose {

/// A rigid nozzle, attached at its grip to the rope's last node.
struct Nozzle {
    enum class State { Seated, Held, Wild };

    State state = State::Seated;
    glm::dvec3 facing{1, 0, 0};
    glm::dvec3 spin{}; ///< rad/s

    bool operator==(const Nozzle&) const = default;
};

/// Smooth noise from −1 to 1. It is a pure function of seed and time, so it has no state to save.
class Noise {
public:
    enum Stream : std::uint8_t { Surge, WanderX, WanderZ, WobbleX, WobbleY, WobbleZ };

    Noise(std::uint64_t seed, double cycles) : m_seed(seed), m_cycles(cycles) {}
    [[nodiscard]] double operator()(Stream stream) const;

private:
    std::uint64_t m_seed;
    double m_cycles;
};

/// What `pushOn` needs to know about the end of the rope.
struct RopeEnd {
    glm::dvec3 grip{};
    glm::dvec3 tangent{}; ///< Direction of the last link, towards the nozzle.
    double tautness = 0;  ///< From 0 to 1.
};

/// The nozzle's thrust, in newtons.
double thrustOf(const Parameters& parameters);

/// Acceleration of a wild (loose) nozzle, in m/s². The push's direction vector is not normalised, and the node's
/// inverse mass has no effect.
glm::dvec3 pushOn(const Parameters& parameters, const Nozzle& nozzle, const RopeEnd& end, const Noise& noise);

/// Turns the nozzle towards `wanted`, as a critically damped spring that lags by 1 ÷ `easing` seconds.
void spinTowards(const glm::dvec3& wanted, double easing, double seconds, Nozzle& nozzle);

/// Returns `vector` normalised, or `fallback` if it has no length.
glm::dvec3 directionOf(const glm::dvec3& vector, const glm::dvec3& fallback = {1, 0, 0});

} // namespace shakedown::hose
