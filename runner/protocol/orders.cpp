#include "runner/protocol/orders.h"

#include "runner/protocol/message.h"

namespace shakedown::game {

std::string setOrder(const Values& values) {
    Message order{{"type", "set"}, {"values", Message::object()}};
    for (const auto& [key, value] : values)
        order["values"][key] = messageOf(value);
    return lineOf(order);
}

std::string actionOrder(const std::string& name) {
    return lineOf({{"type", "action"}, {"name", name}});
}

std::string inputOrder(const std::string& name, double value) {
    return lineOf({{"type", "input"}, {"name", name}, {"value", value}});
}

std::string pauseOrder(bool paused) {
    return lineOf({{"type", "pause"}, {"paused", paused}});
}

std::string stepOrder(std::size_t count, int rate) {
    return lineOf({{"type", "step"}, {"count", count}, {"dt", 1.0 / rate}});
}

std::string restartOrder(std::uint64_t seed) {
    return lineOf({{"type", "restart"}, {"seed", seed}});
}

} // namespace shakedown::game
