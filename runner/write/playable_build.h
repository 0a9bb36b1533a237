#pragma once

#include "runner/setup/setup.h"

namespace shakedown {

bool isWebPage(const std::string& file);
/// True for a built-in simulation, on its own ground or on the user's.
bool hasPlayableBuild(const Setup& setup);

// Both throw `InputError` for a setup that has no playable build.
/// The page that plays the setup's present values.
std::string playableBuildOf(const Setup& setup);
/// The fingerprint that the page would have. It is quick, and does not depend on the version of Shakedown's scripts.
std::string playableFingerprintOf(const Setup& setup);

} // namespace shakedown
