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

/// Metered by the flow, never by the drops.
struct Account {
    double gallons = 0;
    double dollars = 0;

    bool operator==(const Account&) const = default;
};

/// A player's controls. One that is missing stays as it was.
struct Controls {
    double grip = missing; ///< Over a half, the hand is closed.
    double x = missing;    ///< m; where the hand goes, in the plane of the pump and the seat.
    double y = missing;
    double tilt = missing; ///< From −1, which turns a held nozzle down, to 1.
};

struct Hand {
    glm::dvec3 position = seat;
    double pitch = -20; ///< Degrees above the level, at which it holds the nozzle.
    bool closed = false;

    bool operator==(const Hand&) const = default;
};

/// All that the next step depends on. Copying it saves the run.
struct Forecourt {
    particles::State rope;
    Nozzle nozzle;
    Hand hand;
    Spray spray;
    Account pumped; ///< Into the car.
    Account spilt;
    double noiseCycles = 0;
    std::size_t frame = 0;

    [[nodiscard]] std::size_t gripNode() const { return rope.positions.size() - 1; }
    bool operator==(const Forecourt&) const = default;
};

/// With the nozzle seated, and the hose at rest.
Forecourt startForecourt(const Model& model);
std::uint64_t hashOf(const Forecourt& forecourt);

RopeEnd ropeEndOf(const Model& model, const Forecourt& forecourt);
glm::dvec3 tipOf(const Model& model, const Forecourt& forecourt);
/// What would leave the spout, were it not seated.
Jet jetOf(const Model& model, const Forecourt& forecourt);

/// Takes or lets go of the nozzle, and returns the push for the step that leaves this frame.
ParticlePush prepare(const Model& model, const Controls& controls, Forecourt& forecourt);
void advance(const Model& model, const Controls& controls, const ParticlePush& push, Forecourt& forecourt);

} // namespace shakedown::hose
