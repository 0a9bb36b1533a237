#pragma once

#include "core/run/inputs.h"
#include "core/tuning/tunable.h"

#include <nlohmann/json_fwd.hpp>

#include <map>

namespace shakedown::game {

constexpr int protocolVersion = 1;

/// What a game declares about itself.
struct Manifest {
    std::vector<Tunable> tunables;
    Texts actions;
    std::vector<InputInfo> inputs;
    Texts abilities; ///< Any of `pause`, `step`, `restart` and `car`.
    std::map<std::string, std::string> units;
    std::map<std::string, Texts> events; ///< The field names of each kind of event.
    Texts mayBeEmpty;                    ///< The kinds of event that a good run need not have.
    std::map<std::string, double> car;   ///< The car's dimensions and limits, such as `wheelbase`.

    [[nodiscard]] bool offers(std::string_view ability) const { return std::ranges::count(abilities, ability) > 0; }
    [[nodiscard]] std::string unitOf(const std::string& name) const {
        return units.contains(name) ? units.at(name) : "";
    }
};

/// Parses a `declare` message.
Manifest manifestIn(const nlohmann::json& message);

} // namespace shakedown::game
