#pragma once

#include "analysis/track/track_simulation.h"

#include <memory>
#include <string_view>

namespace shakedown::circuit {

/// Makes the simulation that audits a track and drives a car on it. The track is the scene's mesh, or a built-in
/// circuit.
std::shared_ptr<const track::TrackSimulation> makeSimulation();

/// The default scene, as YAML, for a mesh that is opened without a scene file.
std::string_view defaultSceneBody();

} // namespace shakedown::circuit
