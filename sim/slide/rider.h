#pragma once

#include "core/base/random.h"
#include "sim/particles/solver.h"
#include "sim/slide/kinds.h"

namespace shakedown::slide {

/// What became of one shove. A time is missing until it comes.
struct Ride {
    double shovedAt = missing; ///< s
    double phase = missing;    ///< Of the lip, in degrees.
    double shove = missing;    ///< m/s
    double touchedSlideAt = missing;
    double landedAt = missing;
    double restedAt = missing;
    double launch = 0; ///< m/s off the slide, along its rest normal: the most in the moments after the first touch.
    double turns = 0;  ///< The most that its net rotation has come to.
    double range = missing; ///< m from the door to where it first rested.
    bool onHeap = false;
    bool hitLimousine = false;
};

struct Rider {
    KindNumber number = Suit;
    particles::State body;
    glm::dquat turn{1, 0, 0, 0}; ///< Of its trunk.
    double rigidity = 1;
    bool hasHat = false;
    bool asleep = false;
    Ride ride;

    particles::Box bounds;               ///< Around its particles, as of the last frame.
    glm::dvec3 rotation{};               ///< rad, summed since the shove.
    glm::dquat observedTurn{1, 0, 0, 0}; ///< As of the last frame.
    std::vector<glm::dvec3> stillAt;     ///< Where it was when it last began to keep still.
    double stillFor = 0;                 ///< s
    glm::dvec3 lastCentre{};
    double slowFor = 0;         ///< s
    double offLatticeFor = 0;   ///< s
    std::uint32_t overLane = 0; ///< A bit for each particle that was above the lane in the last frame.

    [[nodiscard]] const Kind& kind() const { return kinds()[number]; }
    [[nodiscard]] glm::dvec3 centre() const;
    /// Of its centre. `seconds` is a substep.
    [[nodiscard]] glm::dvec3 velocity(double seconds) const;
    [[nodiscard]] bool isAtRest() const { return stillFor >= restsAfter; }

    static constexpr double restsAfter = 0.5; ///< s
};

/// Standing with the middle of its feet at `feet`, and turned about the upright by `yaw`.
Rider standingRider(KindNumber number, const glm::dvec3& feet, double yaw);

/// One impulse along `velocity`, which its centre gains, at a share of its height. It turns as a stiff body would.
void shove(const glm::dvec3& velocity, double height, double seconds, Rider& rider);

/// Returns how many constraints it solved; a rigid shape counts one for each particle.
std::size_t stepBody(double gravity, double poseCompliance, double hatGrip, double seconds, Rider& rider);

/// Once a frame: its bounds, its rotation, and how long it has kept still.
void observe(double frameSeconds, Rider& rider);

} // namespace shakedown::slide
