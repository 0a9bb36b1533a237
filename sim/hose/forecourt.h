#pragma once

#include "sim/hose/layout.h"
#include "sim/hose/nozzle.h"
#include "sim/hose/spray.h"

namespace shakedown::hose {

/// What stays the same throughout a run, or until a probe sets a tunable.
struct Model {
    Model(Parameters constants, int rate, std::uint64_t noiseSeed);

    Parameters parameters;
    particles::Model rope;
    std::uint64_t seed;
};

/// An amount of fuel and its cost. Both are computed from the pump's flow rate, never from the drops.
struct Account {
    double gallons = 0;
    double dollars = 0;

    bool operator==(const Account&) const = default;
};

/// The user's controls. A `missing` position or tilt changes nothing, but a `missing` grip opens the hand.
struct Controls {
    double grip = missing; ///< The hand is closed while this is above 0.5.
    double x = missing;    ///< The hand's target, in metres, in the plane of the pump and the seat.
    double y = missing;
    double tilt = missing; ///< From −1 (turns a held nozzle down) to 1 (turns it up).
};

struct Hand {
    glm::dvec3 position = seat;
    double pitch = -20; ///< Angle at which the hand holds the nozzle, in degrees above horizontal.
    bool closed = false;

    bool operator==(const Hand&) const = default;
};

/// All the state that the next step depends on. A copy is a complete snapshot of the run.
struct Forecourt {
    particles::State rope;
    Nozzle nozzle;
    Hand hand;
    Spray spray;
    Account pumped; ///< Fuel that went into the car.
    Account spilt;
    double noiseCycles = 0;
    std::size_t frame = 0;

    [[nodiscard]] std::size_t gripNode() const { return rope.positions.size() - 1; }
    bool operator==(const Forecourt&) const = default;
};

/// The starting state: the nozzle is seated in the car, and the hose is at rest.
Forecourt startForecourt(const Model& model);
std::uint64_t hashOf(const Forecourt& forecourt);

RopeEnd ropeEndOf(const Model& model, const Forecourt& forecourt);
glm::dvec3 tipOf(const Model& model, const Forecourt& forecourt);
/// The jet that leaves the spout, or that would leave it if the nozzle were not seated.
Jet jetOf(const Model& model, const Forecourt& forecourt);

/// Grabs or releases the nozzle, and returns the push on it for the step from this frame to the next.
ParticlePush prepare(const Model& model, const Controls& controls, Forecourt& forecourt);
void advance(const Model& model, const Controls& controls, const ParticlePush& push, Forecourt& forecourt);

} // namespace shakedown::hose
