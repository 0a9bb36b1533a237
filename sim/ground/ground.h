#pragma once

#include "core/run/source.h"

namespace shakedown::ground {

/// A car on the floor of each of the scene's places, held against their captures.
std::shared_ptr<const Source> makeSource();
/// The checks of the scene that a bare capture gets, as YAML.
std::string_view defaultSceneBody();

} // namespace shakedown::ground
