#pragma once

#include "core/run/run.h"
#include "runner/protocol/manifest.h"

namespace shakedown::game {

/// Parses a `profile` message. Also finds the creases if the profile has grades, and the stall bands if the game gives
/// `start_acceleration`.
Run profileIn(const nlohmann::json& message, const Manifest& manifest);

} // namespace shakedown::game
