#pragma once

#include "core/base/random.h"
#include "sim/particles/solver.h"
#include "sim/slide/kinds.h"

namespace shakedown::slide {

/// The outcome of one shove. Each time is `missing` until its event happens.
struct Ride {
    double shovedAt = missing; ///< s
    double phase = missing;    ///< The lip's phase at the shove, in degrees.
    double shove = missing;    ///< m/s
    double touchedSlideAt = missing;
    double landedAt = missing;
    double restedAt = missing;
    double launch = 0;      ///< Peak speed along the slide's rest normal just after the first touch, in m/s.
    double turns = 0;       ///< Largest net rotation so far, in full turns.
    double range = missing; ///< Distance from the door to where the rider first rested, in m.
    bool onHeap = false;
    bool hitLimousine = false;
};

struct Rider {
    KindNumber number = Suit;
    particles::State body;
    glm::dquat turn{1, 0, 0, 0}; ///< Orientation of the trunk.
    double rigidity = 1;
    bool hasHat = false;
    bool asleep = false;
    Ride ride;

    particles::Box bounds;               ///< Bounding box of the particles, as of the last frame.
    glm::dvec3 rotation{};               ///< rad, summed since the shove.
    glm::dquat observedTurn{1, 0, 0, 0}; ///< `turn` as of the last frame.
    std::vector<glm::dvec3> stillAt;     ///< Particle positions when the rider last began to keep still.
    double stillFor = 0;                 ///< s
    glm::dvec3 lastCentre{};
    double slowFor = 0;         ///< s
    double offLatticeFor = 0;   ///< s
    std::uint32_t overLane = 0; ///< A bit for each particle that was above the lane in the last frame.

    [[nodiscard]] const Kind& kind() const { return kinds()[number]; }
    [[nodiscard]] glm::dvec3 centre() const;
    /// Velocity of the centre of mass. `seconds` is the length of a substep.
    [[nodiscard]] glm::dvec3 velocity(double seconds) const;
    [[nodiscard]] bool isAtRest() const { return stillFor >= restsAfter; }

    static constexpr double restsAfter = 0.5; ///< s
};

/// Makes a rider who stands with the middle of its feet at `feet`, turned by `yaw` radians about the vertical.
Rider standingRider(KindNumber number, const glm::dvec3& feet, double yaw);

/// Applies one impulse that adds `velocity` to the rider's centre of mass. It acts at the fraction `height` of the
/// rider's height, and spins the rider as if it were rigid.
void shove(const glm::dvec3& velocity, double height, double seconds, Rider& rider);

/// Advances a rider by one substep. Returns the number of constraints solved; a rigid shape counts one per particle.
std::size_t stepBody(double gravity, double poseCompliance, double hatGrip, double seconds, Rider& rider);

/// Updates the rider's bounds, its rotation, and how long it has kept still. Call once for each frame.
void observe(double frameSeconds, Rider& rider);

} // namespace shakedown::slide
