#pragma once

#include "core/run/source.h"

namespace shakedown::hill {

/// A soapbox race with no accelerator, on a generated road or on the user's own.
std::shared_ptr<const Source> makeSource();

/// The formulas and plots of the scene that a bare road or a bare tuning file gets, as YAML.
std::string_view defaultSceneBody();

} // namespace shakedown::hill
