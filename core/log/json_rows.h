#pragma once

#include "core/log/delimited_rows.h"
#include "core/log/json_scanner.h"
#include "core/log/keyed_rows.h"

// From JSON values to rows. Nested objects and arrays give dotted names.
namespace shakedown {

/// Reads the next array as column names. Empty unless every item is a string that is not a number.
Texts namesIn(JsonScanner scanner);
/// Calls `leaf` for each value of the next row. An array's items are named by `names`, or else `column_1` and so on.
void flattenRow(JsonScanner& scanner, const Texts& names, const JsonScanner::Leaf& leaf);

/// Whether the text is rows of JSON, one to a line.
bool isJsonLines(std::string_view sample);
/// Fills in `plan` from the first lines.
PlannedRows planJsonLines(std::string_view sample, LogPlan& plan);

} // namespace shakedown
