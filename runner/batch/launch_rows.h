#pragma once

#include "analysis/launches/result.h"

// Writes and reads a launch's result as a row of a part file. Floats are read back bit for bit.
namespace shakedown::parts {

std::string lineOf(const launches::Result& result);
/// Parses one row. Throws `game::BadMessage` for a launch that is not in `numbers`, or a wall that the track lacks.
launches::Result launchIn(std::string_view line, const launches::ProvingGround& ground, const launches::Plan& plan,
                          std::span<const int> numbers);

} // namespace shakedown::parts
