#pragma once

#include "core/base/random.h"
#include "sim/hose/parameters.h"

#include <glm/glm.hpp>
#include <optional>

namespace shakedown::hose {

/// A drop of fuel in free flight. Its position at any time follows from its starting state, so it is never stepped.
struct Drop {
    glm::dvec3 origin{};
    glm::dvec3 velocity{};
    double gravity = 0;
    double born = 0;  ///< s
    double lands = 0; ///< s

    [[nodiscard]] glm::dvec3 at(double time) const;
    bool operator==(const Drop&) const = default;
};

/// Fuel as it leaves the spout.
struct Jet {
    glm::dvec3 origin{};
    glm::dvec3 velocity{};

    /// Seconds until the fuel reaches the ground.
    [[nodiscard]] double flightTime(double gravity) const;
};

/// Counts of the drops that were created in one step.
struct Births {
    int born = 0;
    int stillborn = 0; ///< Landed before the step ended, so never drawn.
    int brief = 0;     ///< Landed too soon to be noticed; includes `stillborn`.
    int inSheet = 0;

    bool operator==(const Births&) const = default;
};

/// The pool of drops. It has its own random numbers, and does not affect the rest of the simulation.
struct Spray {
    std::vector<Drop> drops;
    double due = 0; ///< Fraction of a drop carried over from the last step.
    Births lastBirths;
    Random random;

    bool operator==(const Spray&) const = default;
};

/// Shortest life in which a drop can be noticed, in seconds: five frames of a 60 Hz screen.
constexpr double leastSeenLife = 0.085;

/// Advances the spray from `time` by `seconds`. Drops are born evenly through the step, while the jet moves from the
/// first of `jets` to the second. With no `jets`, none are born.
void stepSpray(const SprayParameters& parameters, double gravity, const std::optional<std::pair<Jet, Jet>>& jets,
               double time, double seconds, Spray& spray);

} // namespace shakedown::hose
