#pragma once

#include "core/base/value.h"
#include <functional>
#include <optional>

namespace shakedown::game {

/// Steps a game that speaks the protocol, whether it is our own child process or a linked page.
struct Stepping {
    std::size_t steps = 0;
    int rate = 1;
    std::function<void(const std::string& order)> send;
    /// The orders that must reach the game before the step from `frame`. None ends the run.
    std::function<std::optional<Texts>(std::size_t frame)> ordersBefore;
    /// How many steps to order from `frame` on, before waiting for their frames.
    std::function<std::size_t(std::size_t frame)> strideAt;
    /// Waits until the game has answered `count` step orders in all. False ends the run.
    std::function<bool(std::size_t count)> catchUp;

    /// Sends consecutive steps as one order. Returns true if the game has answered every order.
    [[nodiscard]] bool run() const;
};

} // namespace shakedown::game
