#include "sim/slide/rides.h"

#include "core/base/portable_math.h"
#include "sim/slide/collisions.h"
#include "sim/slide/surface.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace shakedown::slide {
namespace {

constexpr double launchWithin = 0.3; // Launch speed is measured for this many seconds after the first touch.

/// Counts particles that went through the lane or the tarmac. Uses only positions, independently of the collision code.
int passesThrough(const Model& model, const Lattice& lattice, Rider& rider) {
    int passes = 0;
    const std::uint32_t before = std::exchange(rider.overLane, 0);
    for (std::size_t i = 0; i < rider.body.positions.size(); ++i) {
        const std::optional<double> height = heightOverLane(model.site, lattice, rider.body.positions[i]);
        rider.overLane |= height >= 0.0 ? 1U << i : 0U;
        passes += rider.body.positions[i].y < 0 || (height && *height < 0 && (before >> i & 1U) != 0) ? 1 : 0;
    }
    return passes;
}

/// Records the end of a ride. A rider is on the heap if it rests against another. Height cannot show this, because a
/// heap is hardly higher than one rider lying alone.
void comeToRest(const Model& model, double time, Rider& rider, Apron& apron) {
    Ride& ride = rider.ride;
    ride.restedAt = time;
    ride.range = rider.centre().x;
    ride.onHeap = std::ranges::any_of(apron.riders, [&](const Rider& other) {
        return &other != &rider && !std::isnan(other.ride.restedAt) &&
               gapBetween(rider, other) < model.parameters.riders.heapGap;
    });
    apron.combo = ride.onHeap ? apron.combo + 1 : 0;
}

} // namespace

void followRides(const Model& model, Apron& apron) {
    const double time = static_cast<double>(apron.frame) * model.frameSeconds;
    const bool maySleep = model.parameters.solver.sleeping;
    for (Rider& rider : apron.riders) {
        rider.asleep &= maySleep;
        if (rider.asleep)
            continue;
        observe(model.frameSeconds, rider);
        apron.passedThrough += passesThrough(model, apron.lattice, rider);

        Ride& ride = rider.ride;
        if (time - ride.touchedSlideAt <= launchWithin)
            ride.launch = std::max(ride.launch, glm::dot(rider.velocity(model.seconds), model.site.normal));
        if (std::isnan(ride.restedAt)) {
            ride.turns = std::max(ride.turns, glm::length(rider.rotation) / (2 * portable::pi));
            if (rider.isAtRest())
                comeToRest(model, time, rider, apron);
        }
        if (maySleep && rider.isAtRest() && rider.offLatticeFor >= Rider::restsAfter) {
            rider.asleep = true;
            rider.body.previous = rider.body.positions;
        }
    }
}

double durationOf(const Ride& ride) {
    return ride.touchedSlideAt <= ride.landedAt || std::isnan(ride.landedAt) ? ride.landedAt - ride.touchedSlideAt : 0;
}

} // namespace shakedown::slide
