#pragma once

#include "runner/explore/play.h"

namespace shakedown::explore {

/// Runs the plays, and returns the first that still shows the fault, if any does.
using FirstThatShows = std::function<std::optional<std::size_t>(const std::vector<Play>& plays)>;

/// A shorter and simpler play that shows the same fault, found by delta debugging (Zeller and Hildebrandt, 2002) in at
/// most `trials` runs. `time` is when the fault comes, if that is known.
Play shrunk(Play play, std::optional<double> time, std::size_t trials, const FirstThatShows& firstThatShows);

} // namespace shakedown::explore
