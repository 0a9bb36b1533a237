#pragma once

#include "core/telemetry/table.h"

namespace shakedown {

/// Refuses a name that ends in neither `.csv` nor `.jsonl`.
void requireFramesFormat(const std::string& file);

/// Writes every row at full precision, as the file's extension says. A gap is an empty cell, or null.
void writeFrames(const Table& table, const std::string& file);

} // namespace shakedown
