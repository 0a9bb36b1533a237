#pragma once

#include "analysis/places/place_simulation.h"

namespace shakedown::ground {

/// Makes the simulation that puts a car on each place's floor, and compares its wheels with the place's capture.
std::shared_ptr<const places::PlaceSimulation> makeSimulation();

/// Generates a town's scan. It is a `places::TownScanner`.
void scanTown(int town, CaptureBuilder& capture);
/// The default scene, as YAML, for a capture that is opened without a scene file.
std::string_view defaultSceneBody();

} // namespace shakedown::ground
