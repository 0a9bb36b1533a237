#pragma once

#include "core/run/source.h"

namespace shakedown::hose {

/// Makes the source for a loose fuel nozzle on a hose. The nozzle's thrust rises with the price of fuel.
std::shared_ptr<const Source> makeSource();

/// The default scene, as YAML, for a tuning file that is opened without a scene file.
std::string_view defaultSceneBody();

} // namespace shakedown::hose
