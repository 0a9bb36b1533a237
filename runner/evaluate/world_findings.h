#pragma once

#include "runner/evaluate/outcome.h"

namespace shakedown {

/// Adds the faults that the rules find in a game's run, each with the channels that are its evidence.
void addWorldFindings(Outcome& outcome);

/// Adds a table with those channels of the named body that the run lacks. Does nothing if there is no such body.
void addBodyChannels(const std::string& body, Run& run);
/// Adds `stuck` or `fell_out`, if the scene has an `escape` and the player does not get away.
void addEscapeFinding(Outcome& outcome);

} // namespace shakedown
