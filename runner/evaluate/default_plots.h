#pragma once

#include "runner/evaluate/outcome.h"

namespace shakedown {

/// The scene's `plots`, or else the channels that are most worth seeing. Each plot is a list of channels.
std::vector<Texts> defaultPlotsOf(const Outcome& outcome);

} // namespace shakedown
