#pragma once

#include "app/commands/command.h"
#include "runner/evaluate/outcome.h"

// What `compare` and `replay` share.
namespace shakedown {

/// Prints how the outcome compares with each of its references. With `--out`, also writes the differences.
ExitCode reportComparisons(const Outcome& outcome, const std::string& name, const Arguments& arguments);

} // namespace shakedown
