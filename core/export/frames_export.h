#pragma once

#include "core/base/job.h"
#include "core/run/outputs.h"
#include "core/telemetry/table.h"

namespace shakedown {

/// Writes the rows at full precision, as CSV or, if the name ends in `.jsonl`, as JSON Lines. A gap is an empty cell,
/// or null. If the job is cancelled, the file is left as it was.
void writeFrames(const Table& table, Rows rows, const std::string& file, const Job& job = {});
/// The same, for a table such as the events. Refuses any other name.
void writeRecords(const Records& records, const std::string& file);
/// The same, for rows that are made one at a time.
void writeRows(const std::vector<Records::Field>& fields, std::size_t count,
               const std::function<std::vector<Value>(std::size_t)>& rowAt, const std::string& file);

} // namespace shakedown
