#pragma once

#include "core/log/cell_splitter.h"
#include "core/log/headings.h"
#include "core/log/log_options.h"

#include <span>

namespace shakedown {

/// What the lines above a table's data say of its columns.
struct DelimitedHeader {
    std::vector<Heading> headings; ///< Empty if there is no header.
    int namesLine = 0;
    int unitsLine = 0;
    std::vector<int> furtherLines; ///< Line numbers of other header rows: groups, types or descriptions.
    /// The names are in a comment, which may be just a remark with as many words as there are columns.
    bool isComment = false;
};

bool isCommentCell(std::string_view firstCell);
bool isCommentRow(const CellSplitter::Row& row);
/// The row's cells without the leading comment sign. The data is `width` cells wide.
Texts headerCells(const CellSplitter::Row& row, std::size_t width);
bool isUnitsRow(const CellSplitter::Row& row, std::size_t width);

/// `above` are the rows before the data, which is `width` cells wide.
DelimitedHeader findHeader(std::span<const CellSplitter::Row> above, std::size_t width, const LogOptions& chosen);

} // namespace shakedown
