#include "sim/slide/telemetry.h"

#include "sim/slide/rides.h"

#include <algorithm>
#include <cmath>

namespace shakedown::slide {
namespace {

/// Calls `channel(value, name, unit, meaning, colour)` for each channel that does not belong to one rider.
template <class Visit>
void forEachApronChannel(const Model& model, const Apron& apron, double key, Visit channel) {
    const Lip lip = lipOf(model.lattice, apron.lattice);
    const auto count = [&](auto holds) { return static_cast<double>(std::ranges::count_if(apron.riders, holds)); };
    channel(lip.displacement, "lip.displacement", "m",
            "Displacement of the lip, the slide's red row of nodes, along the slide's normal", 0);
    channel(lip.velocity, "lip.velocity", "m/s",
            "Velocity of the lip, the slide's red row of nodes, along the slide's normal", 1);
    channel(phaseOf(lip, apron.lattice.pump), "lip.phase", "°",
            "Phase of the lip's swing: 0 is rising through the middle, and 90 is the top", 4);
    channel(kineticEnergyOf(model.lattice, apron.lattice), "energy", "J", "Kinetic energy of the slide's surface", 5);
    channel(apron.lattice.pump.gain(model.parameters.pump), "pump.gain", "",
            "Pump's gain, which falls from 1 towards 0 as the slide swings further", 2);
    channel(apron.foldedCells, "lattice.folded_cells", "",
            "Number of the slide's cells that have flipped over; the run stops if any does", 3);
    channel(static_cast<double>(apron.riders.size()), "shoved", "", "Number of riders shoved so far", 7);
    channel(count([](const Rider& rider) { return rider.ride.onHeap; }), "heap.size", "",
            "Number of riders who came to rest against another rider", 6);
    channel(apron.combo, "heap.combo", "", "Number of riders in a row who came to rest against another rider", 4);
    channel(apron.passedThrough, "passed_through", "",
            "Number of times that a rider's particle has passed through the slide or the tarmac", 3);
    channel(count([](const Rider& rider) { return !rider.asleep; }), "work.awake", "",
            "Number of riders that are awake and being simulated", 0);
    channel(static_cast<double>(apron.work.constraints), "work.constraints", "",
            "Number of constraints solved in the last frame", 1);
    channel(static_cast<double>(apron.work.queries), "work.queries", "",
            "Number of collision tests between a particle and the slide in the last frame", 2);
    channel(static_cast<double>(apron.work.rejected), "work.rejected", "",
            "Number of collision tests that the slide's bounding box saved in the last frame", 5);
    channel(static_cast<double>(apron.work.pairs), "work.pairs", "",
            "Number of collision tests between particles of two riders in the last frame", 6);
    channel(key, "input.shove", "", "Shove input as it was given; empty while there was no input", 7);
}

/// Calls `channel` for each of one rider's channels. `rider` is null for a rider who has not been shoved yet.
template <class Visit>
void forEachRiderChannel(const Model& model, const Rider* rider, Visit channel) {
    const glm::dvec3 centre = rider ? rider->centre() : glm::dvec3(0, model.site.sill.high.y, 0);
    channel(rider ? rider->rigidity : 1, "rigidity", "", "Rigidity: 1 holds a pose, and 0 is limp", 3);
    channel(rider ? glm::length(rider->velocity(model.seconds)) : 0, "speed", "m/s", "Speed of the centre of mass", 2);
    channel(rider ? rider->ride.turns : 0, "turns", "", "Largest net rotation so far, in full turns", 5);
    channel(centre.x, "distance", "m", "Horizontal distance from the aircraft's door", 6);
    channel(centre.y, "height", "m", "Height of the centre of mass above the tarmac", 1);
}

Records noRides() {
    Texts names;
    std::ranges::transform(kinds(), std::back_inserter(names), &Kind::name);
    return {"ride",
            {{"time", "s"},
             {"kind", "", names},
             {"phase", "°"},
             {"duration", "s"},
             {"launch", "m/s"},
             {"turns", ""},
             {"range", "m"},
             {"on_heap", ""},
             {"hit_limousine", ""},
             {"shove", "m/s"},
             {"rested", "s"},
             {"rider", ""}}};
}

} // namespace

std::string riderGroup(std::size_t index) {
    return "rider." + std::to_string(index + 1) + ".";
}

Texts workChannels() {
    return {"work.awake", "work.constraints", "work.queries", "work.rejected", "work.pairs"};
}

std::vector<ChannelInfo> apronChannels(const Model& model, const Apron& apron) {
    std::vector<ChannelInfo> channels;
    std::string group;
    std::string whose;
    const auto add = [&](double, const char* name, const char* unit, const char* meaning, int colour) {
        ChannelInfo& info = channels.emplace_back(ChannelInfo{group + name, unit, whose + meaning, colour});
        info.isMeasurement = info.name.starts_with("work.") || info.name.starts_with("input.");
        info.mayRest = !info.name.starts_with("lip.");
    };
    forEachApronChannel(model, apron, missing, add);
    group = "latest.";
    whose = "The last rider shoved. ";
    forEachRiderChannel(model, nullptr, add);
    for (std::size_t i = 0; i < model.cast.size(); ++i) {
        group = riderGroup(i);
        whose = "The " + kinds()[model.cast[i]].name + ". ";
        forEachRiderChannel(model, nullptr, add);
    }
    return channels;
}

void sampleApron(const Model& model, const Apron& apron, double key, std::span<double> values) {
    std::size_t next = 0;
    const auto add = [&](double value, const auto&...) { values[next++] = value; };
    forEachApronChannel(model, apron, key, add);
    forEachRiderChannel(model, apron.riders.empty() ? nullptr : &apron.riders.back(), add);
    for (std::size_t i = 0; i < model.cast.size(); ++i)
        forEachRiderChannel(model, i < apron.riders.size() ? &apron.riders[i] : nullptr, add);
}

RideTable::RideTable(Sink& sink, bool hasRiders) : m_sink(sink) {
    Records rides = noRides();
    rides.needsRows = hasRiders;
    m_sink.addRecords(std::move(rides));
}

void RideTable::addRested(const Apron& apron) {
    while (m_rows < apron.riders.size() && !std::isnan(apron.riders[m_rows].ride.restedAt))
        addNext(apron);
}

void RideTable::addTheRest(const Apron& apron) {
    while (m_rows < apron.riders.size())
        addNext(apron);
}

void RideTable::addNext(const Apron& apron) {
    const Rider& rider = apron.riders[m_rows++];
    const Ride& ride = rider.ride;
    Records row = noRides();
    row.rows = {{withoutNoise(ride.shovedAt), rider.kind().name, ride.phase, durationOf(ride), ride.launch, ride.turns,
                 ride.range, ride.onHeap, ride.hitLimousine, ride.shove, ride.restedAt, static_cast<double>(m_rows)}};
    m_sink.addRecords(std::move(row));
}

} // namespace shakedown::slide
