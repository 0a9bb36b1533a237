#pragma once

#include "core/platform/staged_file.h"
#include "runner/study/sweep.h"

// Exports a sweep's rows for other programs. Rows are written one at a time, with no timestamp or machine details.
namespace shakedown::study {

/// Writes the sweep as one JSON object on one line.
void writeJson(const Sweep& sweep, const ByteWriter& write);
/// Produces CSV, JSON or JSON Lines, by the extension of `file`. The producer must not outlive the sweep.
ByteProducer sweepProducer(const Sweep& sweep, const std::string& file);

} // namespace shakedown::study
