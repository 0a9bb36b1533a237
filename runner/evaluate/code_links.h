#pragma once

#include "runner/setup/setup.h"

namespace shakedown {

/// Guesses which constants and which line of the game bear on a fault, from their names, and from their values where
/// they match one of the fault's `figures`. A line that the finding already has is kept.
void linkToCode(const Setup& setup, const Numbers& figures, Finding& finding);

} // namespace shakedown
