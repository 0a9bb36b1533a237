#pragma once

#include "core/base/value.h"

#include <map>

// What the editor sends to a game, each as one line.

namespace shakedown::game {

/// By the game's own keys.
using Values = std::map<std::string, Value>;

std::string setOrder(const Values& values);
std::string actionOrder(const std::string& name);
/// A missing value gives the input back to the game.
std::string inputOrder(const std::string& name, double value);
std::string pauseOrder(bool paused);
std::string stepOrder(std::size_t count, int rate);
std::string restartOrder(std::uint64_t seed);

} // namespace shakedown::game
