#include "sim/hose/telemetry.h"

#include "core/base/text.h"

#include <cmath>

namespace shakedown::hose {
namespace {

/// The only list of channels, except inputs and links. Calls `channel(value, name, unit, meaning, colour)` for each.
template <class Visit>
void forEachOwnChannel(const Model& model, const Forecourt& forecourt, Visit channel) {
    const Parameters& p = model.parameters;
    const Nozzle& nozzle = forecourt.nozzle;
    const RopeEnd end = ropeEndOf(model, forecourt);
    const Jet jet = jetOf(model, forecourt);
    const glm::dvec3 velocity = forecourt.rope.velocityOf(forecourt.gripNode(), model.rope.seconds);
    const Births& births = forecourt.spray.lastBirths;
    const double flowing = p.pump.flow > 0 && nozzle.state != Nozzle::State::Seated ? 1 : 0;

    channel(static_cast<double>(nozzle.state), "state", "",
            "Whether the nozzle is seated in the car, held in the hand, or loose and wild", 6);
    channel(jet.origin.y, "tip.height", "m", "Height of the nozzle's tip above the ground", 0);
    channel(glm::length(velocity + glm::cross(nozzle.spin, nozzle.facing) * p.nozzle.spout), "tip.speed", "m/s",
            "Speed of the nozzle's tip", 5);
    channel(end.grip.y, "grip.height", "m", "Height of the nozzle's grip, where the hose ends, above the ground", 1);
    channel(end.grip.x, "grip.x", "m", "Position of the nozzle's grip, from the pump towards the car", 2);
    channel(end.grip.z, "grip.z", "m", "Position of the nozzle's grip, outward from the car's side", 3);
    channel(glm::length(velocity), "speed", "m/s", "Speed of the nozzle's grip, where the hose ends", 6);
    channel(nozzle.facing.x, "facing.x", "", "X part of the nozzle's direction; 1 points from the pump towards the car",
            2);
    channel(nozzle.facing.y, "facing.y", "", "Y part of the nozzle's direction; 1 points straight up", 0);
    channel(nozzle.facing.z, "facing.z", "", "Z part of the nozzle's direction; 1 points away from the car's side", 3);
    channel(glm::length(nozzle.spin), "spin", "rad/s", "Angular speed of the nozzle", 5);
    channel(p.pump.price, "price", "$/gal", "Price of the fuel, as shown on the sign", 7);
    channel(p.pump.pressure(), "pressure", "", "Pump's pressure, from 0 to 1, which follows the price", 3);
    channel(thrustOf(p), "thrust", "N", "Thrust of the nozzle, which moves it only while it is loose", 4);
    channel(end.tautness, "tautness", "", "How taut the hose is: 0 when slack, and 1 at full stretch", 2);
    channel(static_cast<double>(forecourt.spray.drops.size()), "drops.live", "", "Number of drops of fuel in the air",
            1);
    channel(births.born, "drops.born", "", "Number of drops spawned in the last step", 0);
    channel(births.stillborn, "drops.stillborn", "", "Number of new drops that landed before any frame could show them",
            3);
    channel(births.brief, "drops.unseen", "",
            "Number of new drops that land too soon to be seen, within 0.085 s or one step", 5);
    channel(births.inSheet, "drops.in_sheet", "", "Number of new drops that were spawned as a splash on the ground", 2);
    channel(flowing * glm::length(jet.velocity), "jet.speed", "m/s", "Speed of the fuel as it leaves the nozzle", 4);
    channel(flowing * glm::length(jet.velocity * glm::dvec3(1, 0, 1)) * jet.flightTime(p.rope.gravity), "jet.reach",
            "m", "Horizontal distance from the nozzle's tip to where the fuel will land", 6);
    channel(forecourt.pumped.gallons + forecourt.spilt.gallons, "gallons", "gal",
            "Total fuel on the pump's meter, both pumped and spilt", 2);
    channel(forecourt.pumped.dollars + forecourt.spilt.dollars, "bill", "$",
            "Total cost on the pump's meter, of both pumped and spilt fuel", 4);
    channel(forecourt.pumped.gallons, "pumped.gallons", "gal", "Fuel that went into the car", 0);
    channel(forecourt.pumped.dollars, "pumped.dollars", "$", "Cost of the fuel that went into the car", 0);
    channel(forecourt.spilt.gallons, "spilt.gallons", "gal", "Fuel that was spilt outside the car", 3);
    channel(forecourt.spilt.dollars, "spilt.dollars", "$", "Cost of the fuel that was spilt outside the car", 3);
}

constexpr std::array<std::pair<const char*, double Controls::*>, 4> controlChannels{{{"input.grip", &Controls::grip},
                                                                                     {"input.x", &Controls::x},
                                                                                     {"input.y", &Controls::y},
                                                                                     {"input.tilt", &Controls::tilt}}};

} // namespace

std::vector<ChannelInfo> forecourtChannels(const Model& model, const Forecourt& forecourt) {
    std::vector<ChannelInfo> channels;
    forEachOwnChannel(model, forecourt,
                      [&](double, const char* name, const char* unit, const char* meaning, int colour) {
                          const Texts restless{"tip", "grip", "speed", "facing", "spin"};
                          channels.push_back({name, unit, meaning, colour});
                          channels.back().mayRest = std::ranges::count(restless, split(name, '.').front()) == 0;
                      });
    channels.front().states = {"seated", "held", "wild"};
    const std::size_t hashed = channels.size();
    for (const auto& [name, member] : controlChannels)
        channels.push_back({name, "", "Input as it was given; empty while there was no input", 7});
    for (std::size_t link = 1; link < forecourt.rope.positions.size(); ++link) {
        const std::string group = "link." + std::to_string(link) + ".";
        channels.push_back({group + "height", "m", "Height of the middle of this hose link", 0});
        channels.push_back({group + "speed", "m/s", "Speed of the middle of this hose link", 2});
        channels.push_back({group + "strain", "m/m", "Stretch of this hose link, as a fraction of its rest length", 3});
    }
    for (std::size_t i = hashed; i < channels.size(); ++i)
        channels[i].isMeasurement = true;
    return channels;
}

void sampleForecourt(const Model& model, const Forecourt& forecourt, const Controls& controls,
                     std::span<double> values) {
    std::size_t next = 0;
    forEachOwnChannel(model, forecourt, [&](double value, const auto&...) { values[next++] = value; });
    for (const auto& [name, member] : controlChannels)
        values[next++] = controls.*member;
    const particles::State& rope = forecourt.rope;
    for (const Link& link : model.rope.links) {
        values[next++] = (rope.positions[link.a].y + rope.positions[link.b].y) / 2;
        values[next++] = glm::length(rope.velocityOf(link.a, 2) + rope.velocityOf(link.b, 2)) / model.rope.seconds;
        values[next++] = strainOf(link, rope.positions);
    }
}

Controls controlsIn(const Table& frames, std::size_t frame) {
    Controls controls;
    for (const auto& [name, member] : controlChannels)
        controls.*member = frames.find(name)->values[frame];
    return controls;
}

void LedgerWatch::add(const Model& model, const Forecourt& forecourt, Sink& sink) {
    const double time = static_cast<double>(forecourt.frame) * model.rope.seconds;
    const Nozzle::State state = forecourt.nozzle.state;
    if (const bool changed = std::exchange(m_state, state) != state; changed || forecourt.frame == 0) {
        Records events{"events", {{"time", "s"}, {"event", ""}, {"bill", "$"}}};
        if (changed)
            events.rows.push_back(
                {withoutNoise(time),
                 std::string(std::array{"seated", "taken", "let go"}.at(static_cast<std::size_t>(state))),
                 forecourt.pumped.dollars + forecourt.spilt.dollars});
        sink.addRecords(std::move(events));
    }

    const Spray& spray = forecourt.spray;
    const SprayParameters& p = model.parameters.spray;
    const bool hasDrops = p.pool > 0 && p.rate > 0;
    if (spray.lastBirths.born > 0 || !hasDrops)
        m_unseenShare = hasDrops ? static_cast<double>(spray.lastBirths.brief) / spray.lastBirths.born : 1;
    const Account before = std::exchange(m_spilt, forecourt.spilt);
    m_unseen.gallons += (m_spilt.gallons - before.gallons) * m_unseenShare;
    m_unseen.dollars += (m_spilt.dollars - before.dollars) * m_unseenShare;
    if (!m_firstUnseen && m_unseen.gallons > 0) {
        m_firstUnseen = time;
        m_hasDrops = hasDrops;
        m_hasSheet = p.sheet;
    }
}

void LedgerWatch::finish(Sink& sink) const {
    constexpr double mostUnseen = 0.1;
    const double share = m_spilt.gallons > 0 ? m_unseen.gallons / m_spilt.gallons : 0;
    sink.addMetric({"unseen_share", share});
    if (share < mostUnseen)
        return;
    std::string remedy = m_hasSheet
                             ? "Raise spray.sheet_within and spray.sheet_rise, or raise the scene's rate."
                             : "Switch on spray.sheet, so that these drops are spawned as a splash on the ground.";
    sink.addFinding({.kind = "billed_unseen",
                     .message = "Billed but unseen: $" + fixedText(m_unseen.dollars, 2) + " of fuel, " +
                                fixedText(share * 100, 0) + "% of all that was spilt",
                     .why = m_hasDrops
                                ? "The pump's meter charges for this fuel, but its drops land within " +
                                      exactText(leastSeenLife) + " s of being spawned, or before any frame shows them."
                                : "The pump's meter charges for this fuel, but no drops can be spawned to show it.",
                     .remedy = m_hasDrops ? std::move(remedy) : "Raise spray.pool and spray.rate above 0.",
                     .time = m_firstUnseen,
                     .channels = {"drops.unseen", "drops.stillborn"}});
}

} // namespace shakedown::hose
