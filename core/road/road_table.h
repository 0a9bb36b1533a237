#pragma once

#include "core/log/delimited_layout.h"

namespace shakedown {

/// A road's CSV file, with its layout guessed as for a log. Unlike in a log, a cell that is not a number is an error.
class RoadTable {
public:
    using Row = CellSplitter::Row;

    /// `text` is UTF-8. Refuses a text with no rows of numbers. Each guess is added to `notices`.
    RoadTable(std::string_view text, std::string file, std::vector<Diagnostic>& notices);

    /// The column headings, in lower case. Empty if the file has no header.
    [[nodiscard]] const std::vector<Heading>& headings() const { return m_layout.header.headings; }
    [[nodiscard]] int headerLine() const { return m_layout.header.namesLine; }
    [[nodiscard]] bool headerIsComment() const { return m_layout.header.isComment; }
    [[nodiscard]] const std::vector<Row>& rows() const { return m_layout.rows; }
    /// The number in a cell; `missing` if the cell is blank.
    [[nodiscard]] double number(const Row& row, std::size_t column) const;

private:
    std::string m_file;
    DelimitedLayout m_layout;
};

} // namespace shakedown
