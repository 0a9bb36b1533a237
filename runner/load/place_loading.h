#pragma once

#include "runner/load/overrides.h"
#include "runner/setup/setup.h"

namespace shakedown {

/// Rows of x, y and z, in the file's own coordinates.
std::vector<glm::dvec3> readLap(const std::string& file, bool zIsUp, const Encodings& encodings);

/// Fills in the scene's places from its own keys and the command line, and notes the state of their files. Reading a
/// capture takes time, so that is left to the source.
void loadPlaces(Setup& setup, const Overrides& overrides);
} // namespace shakedown
