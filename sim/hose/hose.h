#pragma once

#include "core/run/source.h"

namespace shakedown::hose {

/// A loose fuel nozzle whose thrust is the price.
std::shared_ptr<const Source> makeSource();

/// The probe, formulas and plots of the scene that a bare tuning file gets, as YAML.
std::string_view defaultSceneBody();

} // namespace shakedown::hose
