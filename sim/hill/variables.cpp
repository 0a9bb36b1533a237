#include "sim/hill/variables.h"

#include <algorithm>

namespace shakedown::hill {
namespace {

struct RaceVariable {
    Tunable about;
    Cart Race::*cart = nullptr; ///< Null for the `crates` variable, which is not a field of a cart.
    double Cart::*field = nullptr;
};

const std::vector<RaceVariable>& variableTable() {
    static const std::vector<RaceVariable> table{
        {{.key = "speed", .limits = {0, 1000}, .unit = "m/s", .meaning = "Speed of the player's cart"},
         &Race::player,
         &Cart::speed},
        {{.key = "distance",
          .limits = {0, 1e6},
          .unit = "m",
          .meaning = "Distance of the player's cart along the road"},
         &Race::player,
         &Cart::distance},
        {{.key = "offset",
          .limits = {-100, 100},
          .unit = "m",
          .meaning = "Distance of the player's cart to the right of the road's centre line"},
         &Race::player,
         &Cart::offset},
        {{.key = "heading",
          .limits = {-1.5, 1.5},
          .unit = "rad",
          .meaning = "Angle of the player's cart to the right of the road's direction"},
         &Race::player,
         &Cart::heading},
        {{.key = "rival.speed", .limits = {0, 1000}, .unit = "m/s", .meaning = "Speed of the rival's cart"},
         &Race::rival,
         &Cart::speed},
        {{.key = "rival.distance",
          .limits = {0, 1e6},
          .unit = "m",
          .meaning = "Distance of the rival's cart along the road"},
         &Race::rival,
         &Cart::distance},
        {{.key = "crates",
          .type = Tunable::Type::Integer,
          .limits = {0, 1000},
          .meaning = "Number of crates that the player holds"}}};
    return table;
}

} // namespace

std::vector<Tunable> raceVariables() {
    std::vector<Tunable> variables;
    std::ranges::transform(variableTable(), std::back_inserter(variables), &RaceVariable::about);
    return variables;
}

void applyScript(const Models& models, std::size_t frame, Race& race) {
    const Model& model = models.at(frame);
    models.script().forVariablesAt(frame, [&](std::size_t index, double value) {
        const RaceVariable& variable = variableTable()[index];
        if (!variable.cart) {
            race.cratesHeld = static_cast<int>(value);
            return;
        }
        Cart& cart = race.*variable.cart;
        cart.*variable.field = variable.field == &Cart::distance ? std::min(value, model.road.length) : value;
        if (!cart.airborne()) // Match the slope, or a new speed would throw the cart off the road.
            cart.rise = cartAt(model.road, cart.distance, cart.offset, cart.speed).rise;
    });
    race.cratesHeld = std::min(race.cratesHeld, static_cast<int>(model.parameters.crates.thrust.size()));
}

} // namespace shakedown::hill
