#pragma once

#include "sim/hill/cart.h"

// Driving logic shared by the rival and the player's scripted driver.
namespace shakedown::hill {

/// The highest speed at each road sample from which a cart can still brake for every bend ahead, given the grades.
Numbers planSpeeds(const Road& road, const CartParameters& cart, double cornering, double braking, double topSpeed);

/// Steers towards `line`, an offset from the road's centre, and brakes to stay under the speeds in `plan`.
Controls drive(const CartParameters& parameters, const Road& road, const Numbers& plan, const Cart& cart, double line);

/// The rival's thrust when it is `lead` metres ahead, in m/s². A leading rival is held back ("mercy"), but less at low
/// speed, so that mercy cannot keep it stopped.
double rubberBand(const RivalParameters& parameters, double lead, double speed);

} // namespace shakedown::hill
