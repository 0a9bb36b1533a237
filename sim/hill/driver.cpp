#include "sim/hill/driver.h"

#include <algorithm>
#include <cmath>

namespace shakedown::hill {
namespace {

constexpr double slowestBend = 2;   // m/s; a planned speed of 0 would stop the cart for good.
constexpr double plannedLock = 0.8; // Fraction of full lock to plan for; the rest is for corrections.
constexpr double brakeLead = 0.12;  // s
constexpr double fullBrakeAt = 0.8; // m/s over the plan.
constexpr double aimAhead = 0.7;    // s
constexpr double nearestAim = 5;    // m
constexpr double widestAim = 0.5;   // rad
constexpr double headingGain = 4;   // 1/s

} // namespace

Numbers planSpeeds(const Road& road, const CartParameters& cart, double cornering, double braking, double topSpeed) {
    Numbers plan(road.grades.size());
    double square = topSpeed * topSpeed;
    for (std::size_t i = plan.size(); i-- > 0;) {
        const double slowing = cart.brake * braking - startAcceleration(cart, road.grades[i], false);
        const double radius = 1 / std::max(std::abs(road.curvatures[i]), 1e-9);
        const double steerable = plannedLock * cart.turnRate * radius;
        const double bend = std::min(cart.grip * cornering * radius, steerable * steerable);
        square = std::max(std::min(square + 2 * slowing * roadSpacing, bend), slowestBend * slowestBend);
        square = std::min(square, topSpeed * topSpeed);
        plan[i] = std::sqrt(square);
    }
    return plan;
}

Controls drive(const CartParameters& parameters, const Road& road, const Numbers& plan, const Cart& cart, double line) {
    if (cart.phase != Cart::Phase::Racing)
        return {0, cart.phase == Cart::Phase::Finished ? 1.0 : 0.0};
    const double allowed =
        std::min(alongRoad(plan, cart.distance), alongRoad(plan, cart.distance + cart.speed * brakeLead));
    const double aim = std::clamp((line - cart.offset) / (nearestAim + cart.speed * aimAhead), -widestAim, widestAim);
    const double bend = alongRoad(road.curvatures, cart.distance + cart.speed * parameters.steerResponse);
    const double turnRate = bend * cart.speed + headingGain * (aim - cart.heading);
    const double fullLock = fullLockTurnRate(parameters, cart.speed);
    return {fullLock > 0 ? std::clamp(turnRate / fullLock, -1.0, 1.0) : 0,
            std::clamp((cart.speed - allowed) / fullBrakeAt + 0.5, 0.0, 1.0)};
}

double rubberBand(const RivalParameters& parameters, double lead, double speed) {
    const double stretch = std::min(std::abs(lead) / parameters.bandGap, 1.0);
    if (lead <= 0)
        return parameters.catchUp * stretch;
    const double fade = speed < parameters.mercyFadeSpeed ? speed / parameters.mercyFadeSpeed : 1;
    return 0 - parameters.mercy * stretch * fade;
}

} // namespace shakedown::hill
