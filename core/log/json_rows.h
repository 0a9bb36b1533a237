#pragma once

#include "core/log/delimited_rows.h"
#include "core/log/json_scanner.h"
#include "core/log/keyed_rows.h"

// From JSON values to rows. Nested objects and arrays give dotted names.
namespace shakedown {

/// The items of the array that comes next, if all are text that is no number: the names of the columns.
Texts namesIn(JsonScanner scanner);
/// Gives `leaf` each value of the row that comes next. An array's items take `names`, or else `column_1` and so on.
void flattenRow(JsonScanner& scanner, const Texts& names, const JsonScanner::Leaf& leaf);

/// Whether the text is rows of JSON, one to a line.
bool isJsonLines(std::string_view sample);
/// Fills in `plan` from the first lines.
PlannedRows planJsonLines(std::string_view sample, LogPlan& plan);

} // namespace shakedown
