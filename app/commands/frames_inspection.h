#pragma once

#include "app/commands/json.h"
#include "runner/evaluate/outcome.h"

// The output of `inspect` for a log or a recording.
namespace shakedown {

Json framesJson(const Outcome& outcome);
std::string framesText(const Outcome& outcome);

} // namespace shakedown
