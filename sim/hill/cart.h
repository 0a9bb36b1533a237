#pragma once

#include "sim/hill/road.h"

namespace shakedown::hill {

/// A cart in the road's frame.
struct Cart {
    enum class Phase { Racing, Crashed, Finished };

    double distance = 0;  ///< m along the road.
    double offset = 0;    ///< m to the right of its centre.
    double heading = 0;   ///< rad to the right of its direction.
    double speed = 0;     ///< m/s. Never below zero, so a cart cannot roll back.
    double height = 0;    ///< m above the road.
    double rise = 0;      ///< m/s upward, in the world.
    double wheels = 0;    ///< From −1, full left, to 1.
    double respawnIn = 0; ///< s
    Phase phase = Phase::Racing;

    [[nodiscard]] bool airborne() const { return height > 0; }
    bool operator==(const Cart&) const = default;
};

struct Controls {
    double steer = 0; ///< From −1 to 1.
    double brake = 0; ///< From 0 to 1.
};

/// Everything but its own state that decides a cart's acceleration.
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

/// Radians a second at full lock. At speed it asks a little more than tarmac gives.
double fullLockTurnRate(const CartParameters& parameters, double speed);
/// The square of the share of the grip that the steering asks for.
double slipOf(const CartParameters& parameters, const Cart& cart, bool onGrass);
Forces forcesOn(const CartParameters& parameters, const Cart& cart, const Conditions& conditions);
/// What a stopped cart with no crates gains. The stall audit asks this, so it cannot disagree with the physics.
double startAcceleration(const CartParameters& parameters, double grade, bool onGrass);

Cart cartAt(const Road& road, double distance, double offset, double speed);
/// Semi-implicit Euler, with take-off, landing, crashes and the finish.
void stepCart(const Parameters& parameters, const Road& road, const Conditions& conditions, const Forces& forces,
              double dt, Cart& cart);

} // namespace shakedown::hill
