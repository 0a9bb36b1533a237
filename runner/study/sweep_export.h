#pragma once

#include "core/base/files.h"
#include "runner/study/sweep.h"

// A sweep's rows for other programs. They are written one at a time, and hold nothing of the clock or the machine.
namespace shakedown::study {

/// One object on one line.
void writeJson(const Sweep& sweep, const ByteWriter& write);
/// As CSV, JSON or JSON Lines, by the name's ending.
void saveSweep(const Sweep& sweep, const std::string& file);

} // namespace shakedown::study
