#pragma once

#include "core/run/simulation.h"
#include "core/scene/scene.h"

#include <nlohmann/json_fwd.hpp>

// A page's controls: keys by `KeyboardEvent.code`, the mouse, touches and a gamepad.

namespace shakedown::game {

/// The usual controls, and any others that the scene names: its clicks, and the keys of another keyboard layout.
std::vector<InputInfo> pageInputs(const Scene& scene);

/// Each change of a control in the first `steps` steps, as `[step, name, value]` in order. `feed` may be null.
nlohmann::json inputChanges(const std::vector<InputInfo>& inputs, InputFeed* feed, std::size_t steps);

} // namespace shakedown::game
