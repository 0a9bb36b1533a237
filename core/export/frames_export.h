#pragma once

#include "core/base/job.h"
#include "core/output/outputs.h"
#include "core/platform/staged_file.h"
#include "core/telemetry/table.h"

namespace shakedown {

/// The rows at full precision, as CSV or, if `file` ends in `.jsonl`, as JSON Lines. A gap is an empty cell, or null.
/// Refuses any other name. The producer throws if the job is cancelled, and must not outlive the arguments.
ByteProducer framesProducer(const Table& table, Rows rows, const std::string& file, const Job& job = {});
/// The same, for a table such as the events.
ByteProducer recordsProducer(const Records& records, const std::string& file);
/// The same, for rows that are made one at a time.
ByteProducer rowsProducer(const std::vector<Records::Field>& fields, std::size_t count,
                          std::function<std::vector<Value>(std::size_t)> rowAt, const std::string& file);

} // namespace shakedown
