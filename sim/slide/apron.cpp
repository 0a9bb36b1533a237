#include "sim/slide/apron.h"

#include "core/base/hash.h"
#include "sim/slide/collisions.h"
#include "sim/slide/rides.h"
#include "sim/slide/surface.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace shakedown::slide {
namespace {

std::vector<KindNumber> castOf(RiderParameters::Cast cast) {
    using enum RiderParameters::Cast;
    switch (cast) {
    case Nine:
        return {General, Suit, Lectern, Courier, Dog, Secretary, Cake, Tuba, Stair};
    case Delegation:
        return {Suit, General, Courier, Secretary, Suit, Lectern, Suit,  Dog,       Tuba, Suit, Secretary,
                Cake, General, Suit,    Courier,   Dog,  Suit,    Stair, Secretary, Tuba, Suit};
    case None:
        return {};
    case Balls: {
        std::vector<KindNumber> balls(12, Ball);
        return balls;
    }
    default:
        return {static_cast<KindNumber>(static_cast<int>(cast) - static_cast<int>(FirstOfOneKind))};
    }
}

bool isShoveWanted(const ShoveParameters& p, double key, double time, double phase, Apron& apron) {
    constexpr double longestWait = 3; // s
    const double mark = std::fmod(p.phase + p.phaseStep * static_cast<double>(apron.riders.size()), 360);
    const auto pastMark = [&](double angle) { return std::fmod(angle - mark + 540, 360) - 180; };
    const double before = pastMark(std::exchange(apron.lastPhase, phase));
    const bool onPhase = before < 0 && pastMark(phase) >= 0 && pastMark(phase) - before < 180;
    const bool pressed = !std::exchange(apron.keyWasDown, key > 0.5) && key > 0.5;
    return !std::isnan(key) ? pressed : time + 1e-9 >= apron.dueAt + (onPhase || !p.timed ? 0 : longestWait);
}

void shoveNext(const Model& model, double time, double phase, Apron& apron) {
    const ShoveParameters& p = model.parameters.shove;
    const double side = apron.random.between(-0.2, 0.2);
    const double yaw = apron.random.between(-0.15, 0.15);
    const double speed = apron.random.between(std::min(p.leastSpeed, p.mostSpeed), p.mostSpeed);
    Rider rider = waitingRider(model, model.cast[apron.riders.size()], side, yaw);
    if (!isDoorwayFree(model, apron) ||
        std::ranges::any_of(apron.riders, [&](const Rider& other) { return gapBetween(rider, other) < 0; }))
        return; // The doorway is not clear yet.
    shove({speed, 0, 0}, p.height, model.seconds, rider);
    rider.ride = {time, phase, speed};
    apron.riders.push_back(std::move(rider));
    apron.dueAt = time + p.interval;
}

void stepRiders(const Model& model, double time, Apron& apron) {
    const Parameters& p = model.parameters;
    for (Rider& rider : apron.riders) {
        if (rider.asleep)
            continue;
        const double since = time - std::fmin(rider.ride.touchedSlideAt, rider.ride.landedAt);
        if (!rider.kind().rigid && since >= 0)
            rider.rigidity = since < p.riders.collapse ? 1 - since / p.riders.collapse : 0;
        apron.work.constraints +=
            stepBody(p.world.gravity, p.riders.poseCompliance, p.riders.hatGrip, model.seconds, rider);
    }
}

} // namespace

Model::Model(const Parameters& constants, int rate)
    : parameters(constants), frameSeconds(1.0 / rate),
      substeps(std::max(1, (constants.solver.substeps + rate / 2) / rate)), seconds(frameSeconds / substeps),
      site(constants.world), lattice(constants, site, seconds), cast(castOf(constants.riders.cast)) {}

Texts stageNames() {
    return {"lattice", "riders' links", "contacts", "collisions between riders", "rides and sleep", "channels"};
}

Apron startApron(const Model& model, std::uint64_t seed) {
    return {.lattice = startLattice(model.parameters.lattice, model.lattice),
            .random = Random(seed, 1),
            .dueAt = model.parameters.shove.first};
}

std::uint64_t hashOf(const Apron& apron) {
    Hash hash;
    for (const Sheet::Vectors* vectors : {&apron.lattice.sheet.positions, &apron.lattice.sheet.velocities})
        for (const Sheet::Field& field : *vectors)
            for (const float value : field)
                hash.add(value);
    for (const Rider& rider : apron.riders)
        for (const auto* positions : {&rider.body.positions, &rider.body.previous})
            for (const glm::dvec3& position : *positions) {
                hash.add(position.x);
                hash.add(position.y);
                hash.add(position.z);
            }
    for (const double value :
         {apron.lattice.pump.poles[1], apron.lattice.pump.swing, apron.dueAt, Random(apron.random).next()})
        hash.add(value);
    return hash.value();
}

bool isDoorwayFree(const Model& model, const Apron& apron) {
    constexpr double clearsAfter = 0.29; // s
    return apron.riders.empty() ||
           static_cast<double>(apron.frame) * model.frameSeconds > apron.riders.back().ride.shovedAt + clearsAfter;
}

Rider waitingRider(const Model& model, KindNumber number, double side, double yaw) {
    constexpr double clearance = 0.002; // m; one that starts inside the sill would be thrown out of it.
    return standingRider(number, {-0.15, model.site.sill.high.y + clearance, side}, yaw);
}

void advance(const Model& model, double key, Apron& apron, StageClock& clock) {
    const Parameters& p = model.parameters;
    const double time = static_cast<double>(apron.frame) * model.frameSeconds;
    const double phase = phaseOf(lipOf(model.lattice, apron.lattice), apron.lattice.pump);
    if (isShoveWanted(p.shove, key, time, phase, apron) && apron.riders.size() < model.cast.size())
        shoveNext(model, time, phase, apron);
    apron.work = {};
    clock.lap(RidesStage);

    const bool anyAwake = !std::ranges::all_of(apron.riders, &Rider::asleep);
    const particles::Box bounds = anyAwake ? boundsOf(model.site, apron.lattice, model.frameSeconds) : particles::Box();
    const std::vector<NearPair> pairs = nearPairsOf(model, apron);
    clock.lap(CrowdStage);
    apron.contacts.clear();
    for (int substep = 1; substep <= model.substeps; ++substep) {
        if (p.lattice.stepped) {
            stepLattice(p, model.lattice, apron.lattice);
            apron.work.constraints += model.lattice.sheet.linkCount + model.lattice.sheet.tetherCount;
        }
        clock.lap(LatticeStage);
        if (!anyAwake)
            continue;
        const double now = time + substep * model.seconds;
        stepRiders(model, now, apron);
        clock.lap(BodiesStage);
        collideRiders(model, pairs, now, apron);
        clock.lap(CrowdStage);
        collideWithWorld(model, bounds, now, substep == model.substeps, apron);
        clock.lap(ContactsStage);
    }
    ++apron.frame;
    apron.foldedCells = foldedCellsOf(apron.lattice.sheet);
    clock.lap(LatticeStage);
    followRides(model, apron);
    clock.lap(RidesStage);
}

} // namespace shakedown::slide
