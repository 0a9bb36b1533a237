#include "sim/hill/telemetry.h"

#include "analysis/profile/road_report.h"
#include "core/base/text.h"

namespace shakedown::hill {
namespace {

double flag(bool on) {
    return on ? 1 : 0;
}

/// The only list of the race's channels. Calls `channel(value, name, unit, meaning, colour, states)` for each.
template <class Visit>
void forEachChannel(const CartParameters& parameters, const Race& race, const Pushes& pushes, Visit channel) {
    constexpr const char* phases = "racing crashed finished";
    const Cart& cart = race.player;
    const Conditions& conditions = pushes.player.conditions;
    const Forces& forces = pushes.player.forces;
    channel(cart.speed, "speed", "m/s", "Along the cart's heading", 0);
    channel(cart.distance, "distance", "m", "Along the road", 0);
    channel(cart.offset, "offset", "m", "To the right of the centre line", 2);
    channel(cart.heading, "heading", "rad", "To the right of the road's direction", 3);
    channel(cart.height, "air_height", "m", "Above the road", 3);
    channel(flag(cart.airborne()), "airborne", "", "1 in the air", 5);
    channel(flag(conditions.onGrass), "on_grass", "", "1 off the tarmac", 2);
    channel(conditions.grade, "road_grade", "m/m", "Under the cart", 4);
    channel(static_cast<double>(cart.phase), "state", "", "Racing, crashed or finished", 6, phases);
    channel(conditions.controls.steer, "steer", "", "The input, from −1 (left) to 1", 5);
    channel(conditions.controls.brake, "brake", "", "The input, from 0 to 1", 3);
    channel(flag(pushes.played), "played", "", "1 while the inputs are yours, and not the scripted driver's", 7);
    channel(slipOf(parameters, cart, conditions.onGrass), "slip", "", "1 at the limit of grip", 6);
    channel(race.gauge, "gauge", "", "Risk, from 0 to 1", 4);
    channel(race.cratesHeld, "crates", "", "Held", 1);
    channel(race.crashes, "crash_count", "", "Crashes so far", 7);
    channel(forces.gravity, "accel.gravity", "m/s²", "The pull of the slope", 2);
    channel(forces.rolling, "accel.rolling", "m/s²", "Rolling resistance", 7);
    channel(forces.thrust, "accel.thrust", "m/s²", "From the crates", 4);
    channel(forces.drag, "accel.drag", "m/s²", "Air drag", 5);
    channel(forces.scrub, "accel.scrub", "m/s²", "Lost to slip", 6);
    channel(forces.brake, "accel.brake", "m/s²", "The brake", 3);
    channel(forces.total(), "accel.total", "m/s²", "The sum of the terms", 0);
    channel(race.rival.speed, "rival.speed", "m/s", "Along the rival's heading", 1);
    channel(race.rival.distance, "rival.distance", "m", "Along the road", 1);
    channel(race.rival.offset, "rival.offset", "m", "To the right of the centre line", 1);
    channel(race.rival.distance - cart.distance, "rival.lead", "m", "How far it is ahead of the player", 1);
    channel(static_cast<double>(race.rival.phase), "rival.state", "", "Racing, crashed or finished", 1, phases);
    channel(flag(race.rival.airborne()), "rival.airborne", "", "1 in the air", 1);
    channel(pushes.rival.conditions.grade, "rival.road_grade", "m/m", "Under the rival", 1);
    const Forces& rival = pushes.rival.forces;
    channel(rival.gravity, "rival.accel.gravity", "m/s²", "The pull of the slope", 2);
    channel(rival.rolling, "rival.accel.rolling", "m/s²", "Rolling resistance", 7);
    channel(rival.thrust, "rival.accel.band", "m/s²", "The rubber band", 4);
    channel(rival.drag, "rival.accel.drag", "m/s²", "Air drag", 5);
    channel(rival.scrub, "rival.accel.scrub", "m/s²", "Lost to slip", 6);
    channel(rival.brake, "rival.accel.brake", "m/s²", "The brake", 3);
    channel(rival.total(), "rival.accel.total", "m/s²", "The sum of the terms", 1);
}

const char* eventOf(const Cart& before, const Cart& after) {
    if (before.phase != after.phase)
        return std::array{"respawn", "crash", "finish"}.at(static_cast<std::size_t>(after.phase));
    if (before.airborne() != after.airborne())
        return after.airborne() ? "take-off" : "landing";
    return nullptr;
}

} // namespace

std::vector<ChannelInfo> raceChannels() {
    std::vector<ChannelInfo> channels;
    forEachChannel(
        {}, Race(), {},
        [&](double, const char* name, const char* unit, const char* meaning, int colour, const char* states = nullptr) {
            channels.push_back({name, unit, meaning, colour, states ? split(states, ' ') : Texts{}});
        });
    return channels;
}

void sampleRace(const CartParameters& parameters, const Race& race, const Pushes& pushes, std::span<double> values) {
    std::size_t next = 0;
    forEachChannel(parameters, race, pushes, [&](double value, const auto&...) { values[next++] = value; });
}

Records emptyEvents() {
    return {"events", {{"time", "s"}, {"event", ""}, {"cart", ""}, {"distance", "m"}, {"speed", "m/s"}}};
}

void reportEvents(const Race& before, const Race& after, double time, Sink& sink) {
    const auto report = [&](const char* event, const char* who, const Cart& cart) {
        Records events = emptyEvents();
        events.rows.push_back({time, std::string(event), std::string(who), cart.distance, cart.speed});
        sink.addRecords(std::move(events));
    };
    if (const char* event = eventOf(before.player, after.player))
        report(event, "player", before.player);
    if (after.cratesHeld > before.cratesHeld)
        report("crate", "player", after.player);
    if (before.rival.phase != after.rival.phase)
        report(eventOf(before.rival, after.rival), "rival", before.rival);
}

void reportProfile(const Model& model, bool generated, Sink& sink) {
    const Road& road = model.road;
    const std::size_t rows = road.surveyGrades.size();
    Profile profile{.name = "road",
                    .table = {evenAxis("along", "m", 1 / surveySpacing, rows)},
                    .path = road.path,
                    .shown = {"height", "grade"},
                    .riders = {{"you", "distance"}, {"rival", "rival.distance"}}};
    const auto curvatureAt = [&](std::size_t row) { return alongRoad(road.curvatures, profile.table.axis.at(row)); };
    profile.table.channels = {{{"height", "m", "Of the road's centre", 2},
                               columnOf(rows, [&](std::size_t row) { return road.surveyHeights[row]; })},
                              {{"grade", "m/m", "Negative downhill", 4},
                               columnOf(rows, [&](std::size_t row) { return road.surveyGrades[row]; })},
                              {{"curvature", "1/m", "Positive to the right", 5}, columnOf(rows, curvatureAt)}};

    const CartParameters& cart = model.parameters.cart;
    reportRoad(std::move(profile),
               {.onTarmac = [&](double grade) { return startAcceleration(cart, grade, false); },
                .onGrass = [&](double grade) { return startAcceleration(cart, grade, true); },
                .steps = road.rawSteps,
                .leastCrease = model.parameters.road.leastCrease,
                .stallRemedy =
                    [&](const std::string& threshold) {
                        return generated ? "Lower road.grade_ceiling below " + threshold +
                                               ", so that the road always descends enough."
                                         : "Regrade this stretch to below " + threshold +
                                               ", start past it, or respawn a cart that stops.";
                    },
                .creaseRemedy =
                    generated ? "Switch on road.taper_crests, unless the jump is wanted."
                              : "Blend the two grades over a few metres in the road file, unless the jump is wanted."},
               sink);
}

} // namespace shakedown::hill
