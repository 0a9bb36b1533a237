#include "sim/hill/cart.h"

#include "core/base/portable_math.h"

#include <algorithm>
#include <utility>

namespace shakedown::hill {
namespace {

constexpr double fullLockOverGrip = 1.15;
constexpr double widestHeading = 1.4; // rad; a cart cannot turn to face back up the road.

double gripOn(const CartParameters& parameters, bool onGrass) {
    return parameters.grip * (onGrass ? parameters.grassGrip : 1);
}

void crash(const CrashParameters& parameters, Cart& cart) {
    cart.phase = Cart::Phase::Crashed;
    cart.respawnIn = parameters.delay;
    cart.speed = cart.height = cart.rise = 0;
}

/// Steers the cart and moves it along and across the road. Returns its speed along the road.
double roll(const CartParameters& parameters, const Road& road, const Conditions& conditions, double dt, Cart& cart) {
    cart.wheels += (conditions.controls.steer - cart.wheels) * dt / (parameters.steerResponse + dt);
    double turnRate = 0;
    if (!cart.airborne() && cart.speed > 0) {
        const double gripLimit = gripOn(parameters, conditions.onGrass) / cart.speed;
        turnRate = std::clamp(cart.wheels * fullLockTurnRate(parameters, cart.speed), -gripLimit, gripLimit);
    }
    const double along = cart.speed * portable::cos(cart.heading);
    const double roadTurnRate = alongRoad(road.curvatures, cart.distance) * along;
    cart.distance += along * dt;
    cart.offset += cart.speed * portable::sin(cart.heading) * dt;
    cart.heading = std::clamp(cart.heading + (turnRate - roadTurnRate) * dt, -widestHeading, widestHeading);
    return along;
}

/// Lets the cart fall freely until it meets the road, so it takes off exactly when the road drops away faster than
/// gravity pulls. Returns the impact speed if the cart lands in this step, and otherwise 0.
double fall(double gravity, double roadRise, double dt, Cart& cart) {
    const bool wasAirborne = cart.airborne();
    cart.rise -= gravity * dt;
    cart.height += (cart.rise - roadRise) * dt;
    if (cart.airborne())
        return 0;
    cart.height = 0;
    const double impact = roadRise - std::exchange(cart.rise, roadRise);
    return wasAirborne ? impact : 0;
}

} // namespace

double fullLockTurnRate(const CartParameters& parameters, double speed) {
    return speed > 0 ? std::min({speed / parameters.turningRadius, parameters.turnRate,
                                 fullLockOverGrip * parameters.grip / speed})
                     : 0;
}

double slipOf(const CartParameters& parameters, const Cart& cart, bool onGrass) {
    const double share =
        cart.wheels * fullLockTurnRate(parameters, cart.speed) * cart.speed / gripOn(parameters, onGrass);
    return cart.airborne() ? 0 : share * share;
}

Forces forcesOn(const CartParameters& parameters, const Cart& cart, const Conditions& conditions) {
    if (cart.phase == Cart::Phase::Crashed)
        return {};
    // Each resistance is subtracted from 0, not negated, so that none is ever −0.
    Forces forces{.thrust = conditions.thrust, .drag = 0 - conditions.drag * cart.speed * cart.speed};
    forces.brake = 0 - parameters.brake * conditions.controls.brake * (cart.airborne() ? parameters.airBrake : 1);
    if (!cart.airborne()) {
        forces.gravity = 0 - parameters.gravity * parameters.gravityGain * conditions.grade;
        forces.rolling = 0 - parameters.rolling * (conditions.onGrass ? parameters.grassRolling : 1);
        forces.scrub = 0 - parameters.scrub * slipOf(parameters, cart, conditions.onGrass);
    }
    return forces;
}

double startAcceleration(const CartParameters& parameters, double grade, bool onGrass) {
    return forcesOn(parameters, Cart{}, {.grade = grade, .onGrass = onGrass}).total();
}

Cart cartAt(const Road& road, double distance, double offset, double speed) {
    return {.distance = distance, .offset = offset, .speed = speed, .rise = alongRoad(road.grades, distance) * speed};
}

void stepCart(const Parameters& parameters, const Road& road, const Conditions& conditions, const Forces& forces,
              double dt, Cart& cart) {
    if (cart.phase == Cart::Phase::Crashed) {
        cart.respawnIn -= dt;
        if (cart.respawnIn <= 0)
            cart = cartAt(road, cart.distance, 0, parameters.crash.respawnSpeed);
        return;
    }
    cart.speed = std::max(cart.speed + forces.total() * dt, 0.0); // This argument order keeps a NaN, so it is reported.
    const double along = roll(parameters.cart, road, conditions, dt, cart);
    if (cart.phase == Cart::Phase::Finished) {
        cart.height = 0;
        return;
    }
    // On the ground, vertical speed follows the slope, so only the road's shape can throw a cart, not a gain in speed.
    if (!cart.airborne())
        cart.rise = conditions.grade * along;
    const double impact = fall(parameters.cart.gravity, alongRoad(road.grades, cart.distance) * along, dt, cart);
    if (!std::isfinite(cart.speed))
        return;
    if (cart.distance >= road.length) {
        cart.phase = Cart::Phase::Finished;
    } else if (impact > parameters.crash.landingSpeed || std::abs(cart.offset) > road.fence) {
        cart.offset = std::clamp(cart.offset, -road.fence, road.fence);
        crash(parameters.crash, cart);
    }
}

} // namespace shakedown::hill
