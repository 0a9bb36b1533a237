#pragma once

#include "core/base/random.h"
#include "sim/hill/cart.h"

#include <array>

namespace shakedown::hill {

/// What stays the same throughout a race.
struct Model {
    Model(Parameters constants, Road course, int stepsPerSecond);

    Parameters parameters;
    Road road;
    int rate;
    Numbers playerPlan;
    Numbers rivalPlan;
    Numbers thrustWith; ///< Total thrust in m/s², indexed by the number of crates held.
};

struct Crate {
    double distance = 0;
    double offset = 0;
    double age = 0; ///< s
    bool onRoad = false;

    bool operator==(const Crate&) const = default;
};

/// All the state that the next step depends on. A copy is a complete snapshot of the race.
struct Race {
    Cart player;
    Cart rival;
    double gauge = 0;     ///< From 0 to 1.
    double cratesDue = 0; ///< A crate falls each time this reaches 1.
    int cratesHeld = 0;
    int crashes = 0;
    std::array<Crate, 8> crates; ///< No more crates fall while every slot is in use.
    Random random;

    bool operator==(const Race&) const = default;
};

/// The conditions and forces on a cart during the step from one frame to the next.
struct Push {
    Conditions conditions;
    Forces forces;
};
struct Pushes {
    Push player;
    Push rival;
    bool driven = false; ///< True if the user, not the scripted driver, gave the player's controls.
};

std::uint64_t hashOf(const Race& race);

Race startRace(const Model& model, std::uint64_t seed);
/// Works out both carts' controls and forces. If `played` is empty, the scripted driver drives the player's cart.
Pushes decide(const Model& model, const Race& race, const std::optional<Controls>& driven);
void advance(const Model& model, const Pushes& pushes, Race& race);

} // namespace shakedown::hill
