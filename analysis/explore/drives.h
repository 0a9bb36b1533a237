// Cutting and joining drives.
#pragma once

#include "core/run/inputs.h"

namespace shakedown::explore {

/// The explorer changes a control only at multiples of this many seconds, which a person can follow.
constexpr double tick = 0.1;

/// The first multiple of `tick` at or after `time`.
double nextTick(double time);

/// The input's value just before `time`.
double valueBefore(const Drive& drive, const std::string& input, double time);
/// Gives the input a value from `time` on, in place of any later changes.
void setInput(Drive& drive, const std::string& input, double time, double value);
/// Holds the input at `value` from `from` to `until`.
void holdInput(Drive& drive, const std::string& input, double value, double from, double until);

/// The changes before `time`.
Drive driveUntil(Drive drive, double time);
/// Moves each change to the next tick. A tap lasts a tick, and a sweep of the mouse becomes a few steps.
Drive onTicks(const Drive& drive);
/// Takes out the time from `from` to `until`, so that what follows comes earlier. No input ends on another value.
Drive withoutSpan(const Drive& drive, double from, double until);
/// Takes `count` changes out of a track. Without a press, a key is not held. Without a release, two holds become one.
Drive withoutChanges(const Drive& drive, std::size_t track, std::size_t first, std::size_t count);
/// Adds the changes of `second` from its time `from` on, starting at `time`.
Drive followedBy(Drive first, double time, const Drive& second, double from);

} // namespace shakedown::explore
