#pragma once

#include "runner/explore/play.h"

namespace shakedown::explore {

/// What the shrinker needs of a fault.
struct ShrinkTask {
    std::optional<double> time; ///< When it comes, if that is known.
    std::size_t trials = 0;     ///< The most runs to spend on it.
    /// Runs the plays, and returns the first that still shows it, if any does.
    std::function<std::optional<std::size_t>(const std::vector<Play>& plays)> firstThatShows;
    /// The spans of a play that end where they begin.
    std::function<std::vector<Range>(const Play& play)> loopsOf;
};

/// A shorter and simpler play that shows the same fault, found by delta debugging (Zeller and Hildebrandt, 2002).
Play shrunk(Play play, const ShrinkTask& task);

} // namespace shakedown::explore
