#pragma once

#include "core/base/value.h"

#include <map>

// Orders: the messages that the editor sends to a game, each as one line.

namespace shakedown::game {

/// Values of tunables, by the game's own names for them.
using Values = std::map<std::string, Value>;

std::string setOrder(const Values& values);
std::string actionOrder(const std::string& name);
/// A missing value returns control of the input to the game.
std::string inputOrder(const std::string& name, double value);
std::string pauseOrder(bool paused);
std::string stepOrder(std::size_t count, int rate);
std::string restartOrder(std::uint64_t seed);

} // namespace shakedown::game
