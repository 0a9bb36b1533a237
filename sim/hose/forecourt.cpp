#include "sim/hose/forecourt.h"

#include "core/base/hash.h"
#include "core/base/portable_math.h"

#include <algorithm>
#include <cmath>

namespace shakedown::hose {
namespace {

constexpr glm::dvec3 seatedFacing(0, -0.28, -0.96);
constexpr double tipRadius = 0.02; // m
constexpr double handSpeed = 12;   // m/s, at the most.
constexpr double tiltSpeed = 120;  // Degrees a second.

glm::dvec3 wantedFacing(const Model& model, const Forecourt& forecourt) {
    const double pitch = forecourt.hand.pitch * portable::pi / 180;
    if (forecourt.nozzle.state == Nozzle::State::Seated)
        return seatedFacing;
    if (forecourt.nozzle.state == Nozzle::State::Held)
        return {portable::cos(pitch), portable::sin(pitch), 0};
    const Noise noise(model.seed, forecourt.noiseCycles);

    const glm::dvec3 wobble(noise(Noise::WobbleX), noise(Noise::WobbleY), noise(Noise::WobbleZ));
    return directionOf(ropeEndOf(model, forecourt).tangent + wobble * model.parameters.nozzle.wobble);
}

/// The nearest place to `wanted` that the hose reaches, and that is neither in the ground nor in the pump.
glm::dvec3 withinReach(const Model& model, glm::dvec3 wanted) {
    const double reach = 0.98 * model.parameters.rope.length;
    wanted.y = std::max(wanted.y, nodeRadius);
    if (wanted.y < pumpBox.high.y + nodeRadius && std::abs(wanted.z) < pumpBox.high.z)
        wanted.x = std::max(wanted.x, outlet.x + nodeRadius);
    return glm::distance(wanted, outlet) <= reach ? wanted : outlet + directionOf(wanted - outlet) * reach;
}

/// Returns the grip's position after this step, as it moves towards the hand or the seat.
glm::dvec3 carry(const Model& model, const Controls& controls, Forecourt& forecourt) {
    const double seconds = model.rope.seconds;
    Hand& hand = forecourt.hand;
    const bool held = forecourt.nozzle.state == Nozzle::State::Held;
    if (held && !std::isnan(controls.tilt))
        hand.pitch = std::clamp(hand.pitch + std::clamp(controls.tilt, -1.0, 1.0) * tiltSpeed * seconds, -90.0, 90.0);
    if (held && hand.closed && !(std::isnan(controls.x) && std::isnan(controls.y)))
        hand.position = {std::isnan(controls.x) ? hand.position.x : controls.x,
                         std::isnan(controls.y) ? hand.position.y : controls.y, 0};
    const glm::dvec3 from = forecourt.rope.positions.back();
    const glm::dvec3 to = held ? withinReach(model, hand.position) : seat;
    return glm::distance(from, to) <= handSpeed * seconds ? to : from + directionOf(to - from) * handSpeed * seconds;
}

/// Keeps the spout out of the ground, and topples a loose nozzle that is on the ground until it lies flat.
void keepAboveGround(const Model& model, Forecourt& forecourt) {
    constexpr double toppling = 60; // 1/s
    Nozzle& nozzle = forecourt.nozzle;
    const double height = forecourt.rope.positions.back().y;
    const bool lies = nozzle.state == Nozzle::State::Wild && height < nodeRadius * 1.2;
    const double rise = std::max(nozzle.facing.y / (lies ? 1 + toppling * model.rope.seconds : 1),
                                 (tipRadius - height) / model.parameters.nozzle.spout);
    if (rise != nozzle.facing.y)
        nozzle.facing = directionOf(nozzle.facing * glm::dvec3(1, 0, 1)) * std::sqrt(std::max(1 - rise * rise, 0.0)) +
                        glm::dvec3(0, rise, 0);
}

void meter(const PumpParameters& pump, double seconds, Account& account) {
    const double gallons = pump.flow / 60 * seconds;
    account.gallons += gallons;
    account.dollars += gallons * pump.price;
}

} // namespace

Model::Model(Parameters constants, int rate, std::uint64_t noiseSeed) : parameters(constants), seed(noiseSeed) {
    const RopeParameters& p = parameters.rope;
    rope = {.contacts = {0.0, {pumpBox, carBody, carCabin}, nodeRadius, p.friction},
            .gravity = {0, -p.gravity, 0},
            .drag = p.drag,
            .seconds = 1.0 / rate,
            .passes = p.passes};
    for (std::uint32_t node = 1; std::cmp_less(node, p.nodes); ++node)
        rope.links.push_back({node - 1, node, p.length / (p.nodes - 1), p.compliance});
}

Forecourt startForecourt(const Model& model) {
    const RopeParameters& p = model.parameters.rope;
    Forecourt forecourt{.nozzle = {.facing = seatedFacing}, .spray = {.random = Random(model.seed, ~0ULL)}};
    // Lay the hose in a V of the right length, sloping away from the car, and then let it fall and settle.
    const double depth = std::sqrt(p.length * p.length - glm::dot(seat - outlet, seat - outlet)) / 2;
    for (int node = 0; node < p.nodes; ++node) {
        const double share = static_cast<double>(node) / (p.nodes - 1);
        glm::dvec3 position =
            glm::mix(outlet, seat, share) + glm::dvec3(0, -0.6, 0.8) * depth * (1 - std::abs(2 * share - 1));
        position.y = std::max(position.y, nodeRadius);
        forecourt.rope.add(position, node == 0 || node + 1 == p.nodes ? 0 : 1);
    }
    particles::Model settling = model.rope;
    settling.seconds = 1 / 60.0;
    settling.drag = 6.0;
    settling.passes = 9;
    for (int step = 0; step < 90; ++step)
        particles::step(settling, {}, forecourt.rope);
    forecourt.rope.previous = forecourt.rope.positions;
    return forecourt;
}

std::uint64_t hashOf(const Forecourt& forecourt) {
    Hash hash;
    const auto add = [&](const glm::dvec3& vector) {
        hash.add(vector.x);
        hash.add(vector.y);
        hash.add(vector.z);
    };
    std::ranges::for_each(forecourt.rope.positions, add);
    std::ranges::for_each(forecourt.rope.previous, add);
    for (const Drop& drop : forecourt.spray.drops)
        add(drop.at(drop.lands));
    const Nozzle& nozzle = forecourt.nozzle;
    for (const glm::dvec3& vector :
         {nozzle.facing, nozzle.spin, forecourt.hand.position,
          glm::dvec3(static_cast<double>(nozzle.state), forecourt.hand.pitch, forecourt.hand.closed ? 1 : 0),
          glm::dvec3(forecourt.pumped.dollars, forecourt.spilt.dollars, forecourt.noiseCycles)})
        add(vector);
    return hash.value();
}

RopeEnd ropeEndOf(const Model& model, const Forecourt& forecourt) {
    const glm::dvec3& grip = forecourt.rope.positions.back();
    return {grip, directionOf(grip - forecourt.rope.positions[forecourt.gripNode() - 1]),
            std::clamp((glm::distance(grip, outlet) / model.parameters.rope.length - 0.85) / 0.15, 0.0, 1.0)};
}

glm::dvec3 tipOf(const Model& model, const Forecourt& forecourt) {
    return forecourt.rope.positions.back() + forecourt.nozzle.facing * model.parameters.nozzle.spout;
}

Jet jetOf(const Model& model, const Forecourt& forecourt) {
    const Parameters& p = model.parameters;
    const double gain =
        forecourt.nozzle.state == Nozzle::State::Wild ? glm::mix(1.0, p.spray.muzzleGain, p.pump.pressure()) : 1;
    return {tipOf(model, forecourt), forecourt.nozzle.facing * p.spray.muzzleSpeed * gain};
}

ParticlePush prepare(const Model& model, const Controls& controls, Forecourt& forecourt) {
    using enum Nozzle::State;
    const Parameters& p = model.parameters;
    Nozzle& nozzle = forecourt.nozzle;
    const bool closed = controls.grip > 0.5;
    if (std::exchange(forecourt.hand.closed, closed) != closed) {
        forecourt.hand.position = forecourt.rope.positions.back();
        nozzle.state = closed ? Held : (glm::distance(forecourt.hand.position, seat) < seatReach ? Seated : Wild);
    }
    forecourt.rope.inverseMasses.back() = nozzle.state != Wild ? 0 : (p.fix.mass ? p.fix.wildInverseMass : 1);
    return {static_cast<std::uint32_t>(forecourt.gripNode()),
            nozzle.state == Wild ? pushOn(p, nozzle, ropeEndOf(model, forecourt), {model.seed, forecourt.noiseCycles})
                                 : glm::dvec3()};
}

void advance(const Model& model, const Controls& controls, const ParticlePush& push, Forecourt& forecourt) {
    const Parameters& p = model.parameters;
    const double seconds = model.rope.seconds;
    Nozzle& nozzle = forecourt.nozzle;
    const Jet before = jetOf(model, forecourt);
    const glm::dvec3 gripBefore = forecourt.rope.positions.back();

    if (nozzle.state != Nozzle::State::Wild)
        forecourt.rope.positions.back() = carry(model, controls, forecourt);
    particles::step(model.rope, {&push, 1}, forecourt.rope);
    if (nozzle.state != Nozzle::State::Wild) // The grip keeps the hand's speed, so the nozzle can be thrown.
        forecourt.rope.previous.back() = gripBefore;

    spinTowards(wantedFacing(model, forecourt), p.nozzle.easing, seconds, nozzle);
    keepAboveGround(model, forecourt);

    const bool seated = nozzle.state == Nozzle::State::Seated;
    const bool sprays = !seated && p.pump.flow > 0;
    stepSpray(p.spray, p.rope.gravity,
              sprays ? std::optional(std::pair(before, jetOf(model, forecourt))) : std::nullopt,
              static_cast<double>(forecourt.frame) * seconds, seconds, forecourt.spray);
    meter(p.pump, seconds, seated ? forecourt.pumped : forecourt.spilt);
    forecourt.noiseCycles += p.leap.noiseRate * seconds;
    ++forecourt.frame;
}

} // namespace shakedown::hose
