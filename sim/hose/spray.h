#pragma once

#include "core/base/random.h"
#include "sim/hose/parameters.h"

#include <glm/glm.hpp>
#include <optional>

namespace shakedown::hose {

/// It flies freely, so its birth says where it is at any time, and it needs no stepping.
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

    /// Until it meets the ground.
    [[nodiscard]] double flightTime(double gravity) const;
};

/// What became of the drops that were due in one step.
struct Births {
    int born = 0;
    int stillborn = 0; ///< Dead by the end of that step, so never drawn.
    int brief = 0;     ///< Gone too soon to be noticed, the stillborn included.
    int inSheet = 0;

    bool operator==(const Births&) const = default;
};

/// The pool of drops. It has its own random numbers, and nothing else reads it.
struct Spray {
    std::vector<Drop> drops;
    double due = 0; ///< Part of a drop, left from the last step.
    Births lastBirths;
    Random random;

    bool operator==(const Spray&) const = default;
};

/// s; five frames of a 60 Hz screen.
constexpr double leastSeenLife = 0.085;

/// From `time` for `seconds`. Drops are born evenly through the step, while the jet goes from `before` to `after`.
void stepSpray(const SprayParameters& parameters, double gravity, const std::optional<std::pair<Jet, Jet>>& jets,
               double time, double seconds, Spray& spray);

} // namespace shakedown::hose
