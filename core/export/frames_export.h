#pragma once

#include "core/base/job.h"
#include "core/output/outputs.h"
#include "core/platform/staged_file.h"
#include "core/telemetry/table.h"

namespace shakedown {

/// Writes the rows at full precision, as CSV (`.csv`) or JSON Lines (`.jsonl`), and refuses any other extension. A gap
/// is an empty cell, or null. The producer throws if the job is cancelled, and must not outlive the arguments.
ByteProducer framesProducer(const Table& table, Rows rows, const std::string& file, const Job& job = {});
/// Like `framesProducer`, for a table of records such as the events.
ByteProducer recordsProducer(const Records& records, const std::string& file);
/// Like `framesProducer`, for rows that `rowAt` makes one at a time.
ByteProducer rowsProducer(const std::vector<Records::Field>& fields, std::size_t count,
                          std::function<std::vector<Value>(std::size_t)> rowAt, const std::string& file);

} // namespace shakedown
