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
    channel(cart.speed, "speed", "m/s", "Speed of the player's cart", 0);
    channel(cart.distance, "distance", "m", "Distance of the player's cart along the road", 0);
    channel(cart.offset, "offset", "m", "Distance of the player's cart to the right of the road's centre line", 2);
    channel(cart.heading, "heading", "rad", "Angle of the player's cart to the right of the road's direction", 3);
    channel(cart.height, "air_height", "m", "Height of the player's cart above the road", 3);
    channel(flag(cart.airborne()), "airborne", "", "1 while the player's cart is in the air", 5);
    channel(flag(conditions.onGrass), "on_grass", "", "1 while the player's cart is off the tarmac", 2);
    channel(conditions.grade, "road_grade", "m/m", "Grade of the road under the player's cart; negative is downhill",
            4);
    channel(static_cast<double>(cart.phase), "state", "", "Whether the player is racing, has crashed or has finished",
            6, phases);
    channel(conditions.controls.steer, "steer", "", "Steering input, from −1 for full left to 1 for full right", 5);
    channel(conditions.controls.brake, "brake", "", "Brake input, from 0 to 1", 3);
    channel(flag(pushes.driven), "played", "", "1 while you drive, and 0 while the scripted driver does", 7);
    channel(slipOf(parameters, cart, conditions.onGrass), "slip", "",
            "Tyre slip of the player's cart: 0 when going straight, and 1 at the limit of grip", 6);
    channel(race.gauge, "gauge", "", "Risk gauge, from 0 to 1, which rises with speed and makes crates drop more often",
            4);
    channel(race.cratesHeld, "crates", "", "Number of crates that the player holds", 1);
    channel(race.crashes, "crash_count", "", "Number of times that the player has crashed so far", 7);
    channel(forces.gravity, "accel.gravity", "m/s²", "Player's acceleration from gravity along the slope", 2);
    channel(forces.rolling, "accel.rolling", "m/s²", "Player's acceleration from rolling resistance", 7);
    channel(forces.thrust, "accel.thrust", "m/s²", "Player's acceleration from the crates held", 4);
    channel(forces.drag, "accel.drag", "m/s²", "Player's acceleration from air drag", 5);
    channel(forces.scrub, "accel.scrub", "m/s²", "Player's acceleration from tyre slip in turns", 6);
    channel(forces.brake, "accel.brake", "m/s²", "Player's acceleration from braking", 3);
    channel(forces.total(), "accel.total", "m/s²", "Player's total acceleration: the sum of the other accel channels",
            0);
    channel(race.rival.speed, "rival.speed", "m/s", "Speed of the rival's cart", 1);
    channel(race.rival.distance, "rival.distance", "m", "Distance of the rival's cart along the road", 1);
    channel(race.rival.offset, "rival.offset", "m",
            "Distance of the rival's cart to the right of the road's centre line", 1);
    channel(race.rival.distance - cart.distance, "rival.lead", "m",
            "Distance by which the rival is ahead of the player", 1);
    channel(static_cast<double>(race.rival.phase), "rival.state", "",
            "Whether the rival is racing, has crashed or has finished", 1, phases);
    channel(flag(race.rival.airborne()), "rival.airborne", "", "1 while the rival's cart is in the air", 1);
    channel(pushes.rival.conditions.grade, "rival.road_grade", "m/m",
            "Grade of the road under the rival's cart; negative is downhill", 1);
    const Forces& rival = pushes.rival.forces;
    channel(rival.gravity, "rival.accel.gravity", "m/s²", "Rival's acceleration from gravity along the slope", 2);
    channel(rival.rolling, "rival.accel.rolling", "m/s²", "Rival's acceleration from rolling resistance", 7);
    channel(rival.thrust, "rival.accel.band", "m/s²",
            "Rival's acceleration from rubber-banding, which keeps it near the player", 4);
    channel(rival.drag, "rival.accel.drag", "m/s²", "Rival's acceleration from air drag", 5);
    channel(rival.scrub, "rival.accel.scrub", "m/s²", "Rival's acceleration from tyre slip in turns", 6);
    channel(rival.brake, "rival.accel.brake", "m/s²", "Rival's acceleration from braking", 3);
    channel(rival.total(), "rival.accel.total", "m/s²",
            "Rival's total acceleration: the sum of the other rival.accel channels", 1);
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
    profile.table.channels = {
        {{"height", "m", "Height of the road's centre line", 2},
         columnOf(rows, [&](std::size_t row) { return road.surveyHeights[row]; })},
        {{"grade", "m/m", "Slope of the road, as rise over run; negative is downhill", 4},
         columnOf(rows, [&](std::size_t row) { return road.surveyGrades[row]; })},
        {{"curvature", "1/m", "Curvature of the road; positive bends to the right", 5}, columnOf(rows, curvatureAt)}};

    const CartParameters& cart = model.parameters.cart;
    reportRoad(
        std::move(profile),
        {.onTarmac = [&](double grade) { return startAcceleration(cart, grade, false); },
         .onGrass = [&](double grade) { return startAcceleration(cart, grade, true); },
         .steps = road.rawSteps,
         .leastCrease = model.parameters.road.leastCrease,
         .stallRemedy =
             [&](const std::string& threshold) {
                 return generated ? "Lower road.grade_ceiling below " + threshold +
                                        ", so that the road always descends enough."
                                  : "Lower the grade of this stretch below " + threshold +
                                        ", start past it, or respawn a cart that stops.";
             },
         .creaseRemedy =
             generated
                 ? "Switch on road.taper_crests, unless you want carts to jump here."
                 : "Blend the two grades over a few metres in the road file, unless you want carts to jump here."},
        sink);
}

} // namespace shakedown::hill
