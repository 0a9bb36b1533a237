#pragma once

#include "core/base/diagnostic.h"
#include "core/log/delimited_header.h"

namespace shakedown {

/// How CSV, or one of its relatives, is laid out.
struct DelimitedLayout {
    char separator = ',';
    char decimalMark = 0; ///< For the whole file; 0 if no number shows a mark.
    DelimitedHeader header;
    std::size_t width = 0;               ///< Cells in a row of data.
    std::vector<CellSplitter::Row> rows; ///< The first rows of data, without blanks, comments or repeats of the header.
    std::vector<CellSplitter::Row> above; ///< All rows before the data.
};

/// Guesses the layout from the start of `text`, except what `chosen` fixes. `rows` is empty if there is no data.
DelimitedLayout findLayout(std::string_view text, const LogOptions& chosen, std::size_t mostRows);

/// False for prose, source code and settings, in which some lines happen to hold a number.
bool looksLikeTable(std::string_view text);
/// Notices that say which lines above the data were skipped, and where the names and units came from.
std::vector<Diagnostic> headerNotices(const DelimitedLayout& layout, const std::string& file);

/// The value of the `separator` option for this character, such as `comma`.
std::string separatorName(char separator);

} // namespace shakedown
