#pragma once

#include "analysis/launches/result.h"

// A launch's result as a row of a part. Its floats come back bit for bit.
namespace shakedown::parts {

std::string lineOf(const launches::Result& result);
/// Refuses, with `game::BadMessage`, a launch that is not among `numbers`, or a wall that the track lacks.
launches::Result launchIn(std::string_view line, const launches::ProvingGround& ground, const launches::Plan& plan,
                          std::span<const int> numbers);

} // namespace shakedown::parts
