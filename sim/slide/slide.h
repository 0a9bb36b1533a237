#pragma once

#include "core/run/source.h"

#include <memory>
#include <string_view>

namespace shakedown::slide {

/// An escape slide that breathes, and those who go down it.
std::shared_ptr<const Source> makeSource();

/// The formulas and plots of the scene that a bare tuning file gets, as YAML.
std::string_view defaultSceneBody();

} // namespace shakedown::slide
