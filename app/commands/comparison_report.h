#pragma once

#include "app/commands/command.h"
#include "runner/evaluate/outcome.h"

// What `compare` and `replay` share.
namespace shakedown {

/// Prints how the outcome stands to each of its references, and writes their differences if `--out` asks.
ExitCode reportComparisons(const Outcome& outcome, const std::string& name, const Arguments& arguments);

} // namespace shakedown
