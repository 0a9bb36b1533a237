#pragma once

#include "core/log/delimited_layout.h"

namespace shakedown {

/// A road's CSV, laid out as a log's would be. Unlike a log, it refuses a cell that is not a number.
class RoadTable {
public:
    using Row = CellSplitter::Row;

    /// `text` is UTF-8. Refuses a text with no rows of numbers. Each guess is added to `notices`.
    RoadTable(std::string_view text, std::string file, std::vector<Diagnostic>& notices);

    /// In lower case. Empty if the file has no header.
    [[nodiscard]] const std::vector<Heading>& headings() const { return m_layout.header.headings; }
    [[nodiscard]] int headerLine() const { return m_layout.header.namesLine; }
    [[nodiscard]] bool headerIsComment() const { return m_layout.header.isComment; }
    [[nodiscard]] const std::vector<Row>& rows() const { return m_layout.rows; }
    /// Missing for a blank cell.
    [[nodiscard]] double number(const Row& row, std::size_t column) const;

private:
    std::string m_file;
    DelimitedLayout m_layout;
};

} // namespace shakedown
