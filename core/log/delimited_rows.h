#pragma once

#include "core/log/row_block.h"

#include <memory>

namespace shakedown {

/// The parser for a log's rows, and where in the text the rows start.
struct PlannedRows {
    std::shared_ptr<const RowParser> parser;
    std::size_t begin = 0; ///< Bytes into the text.
    int firstLine = 1;
    bool named = true; ///< The columns have names in the file.
};

/// Fills in `plan` from the first lines of CSV or TSV. Refuses a text with no data, and one that can be read two ways.
PlannedRows planDelimited(std::string_view sample, LogPlan& plan);

} // namespace shakedown
