#pragma once

#include "runner/setup/setup.h"

namespace shakedown {

/// Reads a lap from rows of x, y and z, and returns the points in the file's own coordinates.
std::vector<glm::dvec3> readLap(const std::string& file, bool zIsUp, const Encodings& encodings);

/// Fills in the scene's places from its keys and the command line, and stamps their files to detect changes. Reading a
/// capture is slow, so that is left to the source.
void loadPlaces(Setup& setup);
} // namespace shakedown
