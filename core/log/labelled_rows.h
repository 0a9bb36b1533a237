// Reads logs that a game prints to its console: `speed: 12.5, rpm: 4000`, or one such pair per line.
#pragma once

#include "core/log/keyed_rows.h"

namespace shakedown {

/// Whether many of the lines are `label: value` or `label=value` pairs whose labels repeat.
bool isLabelledLines(std::string_view sample);
/// Fills in `plan` from the first lines.
PlannedRows planLabelledLines(std::string_view sample, LogPlan& plan);

} // namespace shakedown
