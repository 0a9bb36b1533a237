#pragma once

#include "core/run/source.h"

#include <memory>
#include <string_view>

namespace shakedown::circuit {

/// The containment audit and a car, on the scene's mesh or else of a circuit of its own.
std::shared_ptr<const Source> makeSource();

/// The checks of the scene that a bare mesh gets, as YAML.
std::string_view defaultSceneBody();

} // namespace shakedown::circuit
