#pragma once

#include "core/platform/staged_file.h"
#include "runner/study/sweep.h"

// A sweep's rows for other programs. They are written one at a time, and hold nothing of the clock or the machine.
namespace shakedown::study {

/// One object on one line.
void writeJson(const Sweep& sweep, const ByteWriter& write);
/// As CSV, JSON or JSON Lines, by the ending of `file`. It must not outlive the sweep.
ByteProducer sweepProducer(const Sweep& sweep, const std::string& file);

} // namespace shakedown::study
