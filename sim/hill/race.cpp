#include "sim/hill/race.h"

#include "core/base/hash.h"
#include "sim/hill/driver.h"

#include <algorithm>

#include <span>

namespace shakedown::hill {
namespace {

constexpr double lane = 0.45;         // Carts' starting offset, and the rival's line, as a fraction of half-width.
constexpr double crateSpread = 0.7;   // Largest offset of a crate, as a fraction of half-width.
constexpr double crateTop = 1.2;      // m; a cart that flies higher misses the crate.
constexpr double forgottenAfter = 30; // A crate is removed this many metres behind the player.
constexpr double rivalTopSpeed = 500; // m/s; so high that only the bends limit the rival.

bool wantsCrates(const Model& model, const Race& race) {
    return race.cratesHeld < std::ssize(model.parameters.crates.thrust);
}

double scriptedLine(const Model& model, const Race& race) {
    if (model.parameters.driver.line == DriverParameters::Line::Centre)
        return 0;
    const Crate* next = nullptr;
    for (const Crate& crate : race.crates)
        if (crate.onRoad && crate.distance > race.player.distance && (!next || crate.distance < next->distance))
            next = &crate;
    return next && wantsCrates(model, race) ? next->offset : lane * model.road.halfWidth;
}

Push pushOn(const Model& model, const Cart& cart, double drag, double thrust, Controls controls) {
    const bool racing = cart.phase == Cart::Phase::Racing;
    const Conditions conditions{cart.phase == Cart::Phase::Finished ? 0 : alongRoad(model.road.grades, cart.distance),
                                std::abs(cart.offset) > model.road.halfWidth, drag, racing ? thrust : 0, controls};
    return {conditions, forcesOn(model.parameters.cart, cart, conditions)};
}

void stepGauge(const GaugeParameters& gauge, double dt, Race& race) {
    const double floor = std::min(gauge.floorPerCrate * race.cratesHeld, 1.0);
    const double risk = (race.player.speed - gauge.emptySpeed) / std::max(gauge.fullSpeed - gauge.emptySpeed, 1e-6);
    race.gauge += (std::clamp(risk, 0.0, 1.0) - race.gauge) * dt / (gauge.response + dt);
    race.gauge = std::max(race.gauge, floor);
}

void dropCrates(const Model& model, double dt, Race& race) {
    race.cratesDue += model.parameters.crates.rate * race.gauge * dt;
    if (race.cratesDue < 1)
        return;
    race.cratesDue = 0;
    const double distance = race.player.distance + model.parameters.crates.dropAhead * race.random.between(0.85, 1.15);
    const double offset = model.road.halfWidth * race.random.between(-crateSpread, crateSpread);
    const std::span<Crate> slots = race.crates;
    if (const auto slot = std::ranges::find(slots, false, &Crate::onRoad);
        slot != slots.end() && distance < model.road.length)
        *slot = {distance, offset, 0, true};
}

void takeCrates(const Model& model, double cameFrom, double dt, Race& race) {
    const Cart& cart = race.player;
    for (Crate& crate : race.crates) {
        if (!crate.onRoad)
            continue;
        crate.age += dt;
        const bool hit = cameFrom < crate.distance && crate.distance <= cart.distance && cart.height < crateTop &&
                         std::abs(crate.offset - cart.offset) <= model.parameters.crates.reach;
        race.cratesHeld += hit && wantsCrates(model, race) ? 1 : 0;
        crate.onRoad = !hit && crate.distance > cart.distance - forgottenAfter;
    }
}

} // namespace

Model::Model(Parameters constants, Road course, int stepsPerSecond)
    : parameters(std::move(constants)), road(std::move(course)), rate(stepsPerSecond), thrustWith{0} {
    const DriverParameters& driver = parameters.driver;
    playerPlan = planSpeeds(road, parameters.cart, driver.cornering, driver.braking, driver.topSpeed);
    rivalPlan = planSpeeds(road, parameters.cart, parameters.rival.cornering, driver.braking, rivalTopSpeed);
    for (const double thrust : parameters.crates.thrust)
        thrustWith.push_back(thrustWith.back() + thrust);
}

std::uint64_t hashOf(const Race& race) {
    Hash hash;
    const auto add = [&](auto... values) { (hash.add(static_cast<double>(values)), ...); };
    for (const Cart& cart : {race.player, race.rival})
        add(cart.distance, cart.offset, cart.heading, cart.speed, cart.height, cart.rise, cart.wheels, cart.respawnIn,
            cart.phase);
    for (const Crate& crate : race.crates)
        add(crate.distance, crate.offset, crate.age, crate.onRoad);
    add(race.gauge, race.cratesDue, race.cratesHeld, race.crashes, Random(race.random).next());
    return hash.value();
}

Race startRace(const Model& model, std::uint64_t seed) {
    const StartParameters& start = model.parameters.start;
    const double offset = lane * model.road.halfWidth;
    return {.player = cartAt(model.road, start.distance, offset, start.speed),
            .rival = cartAt(model.road, start.distance, -offset, start.speed),
            .random = Random(seed, 1)};
}

Pushes decide(const Model& model, const Race& race, const std::optional<Controls>& driven) {
    const Parameters& p = model.parameters;
    const Controls player =
        driven ? *driven : drive(p.cart, model.road, model.playerPlan, race.player, scriptedLine(model, race));
    const Controls rival = drive(p.cart, model.road, model.rivalPlan, race.rival, -lane * model.road.halfWidth);
    const double band = rubberBand(p.rival, race.rival.distance - race.player.distance, race.rival.speed);
    return {pushOn(model, race.player, p.cart.drag, model.thrustWith[race.cratesHeld], player),
            pushOn(model, race.rival, p.rival.drag, band, rival), driven.has_value()};
}

void advance(const Model& model, const Pushes& pushes, Race& race) {
    const double dt = 1.0 / model.rate;
    const double cameFrom = race.player.distance;
    const bool wasCrashed = race.player.phase == Cart::Phase::Crashed;
    stepCart(model.parameters, model.road, pushes.player.conditions, pushes.player.forces, dt, race.player);
    stepCart(model.parameters, model.road, pushes.rival.conditions, pushes.rival.forces, dt, race.rival);
    if (!wasCrashed && race.player.phase == Cart::Phase::Crashed) {
        ++race.crashes;
        race.cratesHeld = std::max(0, race.cratesHeld - model.parameters.crash.cratesLost);
    }
    takeCrates(model, cameFrom, dt, race);
    stepGauge(model.parameters.gauge, dt, race);
    dropCrates(model, dt, race);
}

} // namespace shakedown::hill
