#pragma once

#include "sim/hill/road.h"

namespace shakedown::hill {

/// A cart's state, in coordinates relative to the road.
struct Cart {
    enum class Phase { Racing, Crashed, Finished };

    double distance = 0;  ///< m along the road.
    double offset = 0;    ///< m to the right of the road's centre.
    double heading = 0;   ///< rad to the right of the road's direction.
    double speed = 0;     ///< m/s. Never below zero, so a cart cannot roll back.
    double height = 0;    ///< m above the road.
    double rise = 0;      ///< m/s upward, in the world.
    double wheels = 0;    ///< Steering position, from −1 (full left) to 1 (full right).
    double respawnIn = 0; ///< Seconds until a crashed cart respawns.
    Phase phase = Phase::Racing;

    [[nodiscard]] bool airborne() const { return height > 0; }
    bool operator==(const Cart&) const = default;
};

struct Controls {
    double steer = 0; ///< From −1 to 1.
    double brake = 0; ///< From 0 to 1.
};

/// Everything that affects a cart's acceleration, apart from the cart's own state.
struct Conditions {
    double grade = 0;
    bool onGrass = false;
    double drag = 0;   ///< 1/m
    double thrust = 0; ///< m/s²
    Controls controls;
};

/// The terms of a cart's acceleration along its heading, in m/s².
struct Forces {
    double gravity = 0;
    double rolling = 0;
    double thrust = 0;
    double drag = 0;
    double scrub = 0;
    double brake = 0;

    [[nodiscard]] double total() const { return gravity + rolling + thrust + drag + scrub + brake; }
};

/// Turn rate at full steering lock, in rad/s. At high speed it needs a little more grip than tarmac has.
double fullLockTurnRate(const CartParameters& parameters, double speed);
/// Returns (grip that the steering needs ÷ grip available)², or 0 in the air.
double slipOf(const CartParameters& parameters, const Cart& cart, bool onGrass);
Forces forcesOn(const CartParameters& parameters, const Cart& cart, const Conditions& conditions);
/// Acceleration of a stopped cart with no crates, in m/s². The stall audit calls this, so it agrees with the physics.
double startAcceleration(const CartParameters& parameters, double grade, bool onGrass);

Cart cartAt(const Road& road, double distance, double offset, double speed);
/// Advances a cart by `dt` seconds with semi-implicit Euler. Handles take-off, landing, crashes and the finish.
void stepCart(const Parameters& parameters, const Road& road, const Conditions& conditions, const Forces& forces,
              double dt, Cart& cart);

} // namespace shakedown::hill
