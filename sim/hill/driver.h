#pragma once

#include "sim/hill/cart.h"

// The driving that the rival and the scripted player share.
namespace shakedown::hill {

/// The fastest that a cart may go at each road sample, and still brake for every bend ahead on the grades between.
Numbers planSpeeds(const Road& road, const CartParameters& cart, double cornering, double braking, double topSpeed);

/// Steers for the offset `line`, and brakes to stay under `plan`.
Controls drive(const CartParameters& parameters, const Road& road, const Numbers& plan, const Cart& cart, double line);

/// The rival's thrust when it is `lead` metres ahead. Mercy fades at low speed, so that it cannot hold a cart still.
double rubberBand(const RivalParameters& parameters, double lead, double speed);

} // namespace shakedown::hill
