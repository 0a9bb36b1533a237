#pragma once

#include "core/run/simulation.h"
#include "sim/hill/race.h"

// The channels, events and road profile that a race writes to its sink.
namespace shakedown::hill {

std::vector<ChannelInfo> raceChannels();
/// Writes a value for each of `raceChannels`.
void sampleRace(const CartParameters& parameters, const Race& race, const Pushes& pushes, std::span<double> values);

/// Sends what happened between two frames as rows of the `events` table.
void reportEvents(const Race& before, const Race& after, double time, Sink& sink);
Records emptyEvents();

/// Sends the road's profile, with its stall bands and creases.
void reportProfile(const Model& model, bool generated, Sink& sink);

} // namespace shakedown::hill
