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
    Numbers thrustWith; ///< By the number of crates held.
};

struct Crate {
    double distance = 0;
    double offset = 0;
    double age = 0; ///< s
    bool onRoad = false;

    bool operator==(const Crate&) const = default;
};

/// All that the next step depends on. Copying it saves the race.
struct Race {
    Cart player;
    Cart rival;
    double gauge = 0;     ///< From 0 to 1.
    double cratesDue = 0; ///< One falls each time this passes 1.
    int cratesHeld = 0;
    int crashes = 0;
    std::array<Crate, 8> crates; ///< With every slot in use, no more fall.
    Random random;

    bool operator==(const Race&) const = default;
};

/// What acts on a cart during the step that leaves a frame.
struct Push {
    Conditions conditions;
    Forces forces;
};
struct Pushes {
    Push player;
    Push rival;
    bool played = false; ///< The player's controls are not the scripted driver's.
};

std::uint64_t hashOf(const Race& race);

Race startRace(const Model& model, std::uint64_t seed);
/// Without `played` controls, the scripted driver has the player's cart.
Pushes decide(const Model& model, const Race& race, const std::optional<Controls>& played);
void advance(const Model& model, const Pushes& pushes, Race& race);

} // namespace shakedown::hill
