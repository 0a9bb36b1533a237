#pragma once

#include "core/run/source.h"

namespace shakedown::ground {

/// Makes the source that puts a car on each place's floor, and compares its wheels with the place's capture.
std::shared_ptr<const Source> makeSource();
/// The default scene, as YAML, for a capture that is opened without a scene file.
std::string_view defaultSceneBody();

} // namespace shakedown::ground
