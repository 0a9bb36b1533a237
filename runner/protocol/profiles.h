#pragma once

#include "core/run/run.h"
#include "runner/protocol/manifest.h"

namespace shakedown::game {

/// From a `profile` message: the profile, with its creases if it has grades, and its stall bands if the game gives its
/// rule for starting.
Run profileIn(const nlohmann::json& message, const Manifest& manifest);

} // namespace shakedown::game
