#include "sim/hose/variables.h"

#include "core/base/portable_math.h"

namespace shakedown::hose {
namespace {

enum Variable : std::uint8_t { StateVariable, GripX, GripY, GripZ, Pitch };

void forceVariable(std::size_t variable, double value, Forecourt& forecourt) {
    glm::dvec3 grip = forecourt.rope.positions.back();
    if (variable == StateVariable) {
        const auto state = static_cast<Nozzle::State>(static_cast<int>(value));
        if (std::exchange(forecourt.nozzle.state, state) != state)
            forecourt.hand.position = grip;
    } else if (variable == Pitch) {
        const double angle = (forecourt.hand.pitch = value) * portable::pi / 180;
        forecourt.nozzle.facing = directionOf(forecourt.nozzle.facing * glm::dvec3(1, 0, 1)) * portable::cos(angle) +
                                  glm::dvec3(0, portable::sin(angle), 0);
        forecourt.nozzle.spin = {};
    } else {
        const int axis = static_cast<int>(variable) - GripX;
        forecourt.rope.positions.back()[axis] = forecourt.rope.previous.back()[axis] = forecourt.hand.position[axis] =
            value;
    }
}

} // namespace

std::vector<Tunable> forecourtVariables() {
    return {{.key = "state",
             .type = Tunable::Type::Choice,
             .meaning = "Whether the nozzle is seated in the car, held in the hand, or loose and wild",
             .choices = {"seated", "held", "wild"}},
            {.key = "grip.x",
             .limits = {-20, 20},
             .unit = "m",
             .meaning = "Position of the nozzle's grip, from the pump towards the car"},
            {.key = "grip.height",
             .limits = {nodeRadius, 20},
             .unit = "m",
             .meaning = "Height of the nozzle's grip above the ground"},
            {.key = "grip.z",
             .limits = {-20, 20},
             .unit = "m",
             .meaning = "Position of the nozzle's grip, outward from the car's side"},
            {.key = "facing.pitch",
             .limits = {-90, 90},
             .unit = "°",
             .meaning = "Angle of the nozzle above the horizontal"}};
}

ParticlePush prepareScripted(const Models& models, const Controls& controls, Forecourt& forecourt) {
    models.script().forVariablesAt(
        forecourt.frame, [&](std::size_t variable, double value) { forceVariable(variable, value, forecourt); });
    return prepare(models.at(forecourt.frame), controls, forecourt);
}

} // namespace shakedown::hose
