#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"

#include <string_view>

namespace shakedown {

/// CSV and its relatives, with the separator, decimal mark and header found from the text itself.
class DelimitedText {
public:
    struct Row {
        int line = 0;
        Texts cells;
    };
    struct Heading {
        std::string name; ///< In lower case, without its unit.
        std::string unit;
    };

    /// `text` is UTF-8. Refuses a text with no rows of numbers. Each guess is added to `notices`.
    DelimitedText(std::string_view text, std::string file, std::vector<Diagnostic>& notices);

    /// Empty if the file has no header.
    [[nodiscard]] const std::vector<Heading>& headings() const { return m_headings; }
    [[nodiscard]] int headerLine() const { return m_headerLine; }
    /// Then it may be only a remark that happens to have as many words as there are columns.
    [[nodiscard]] bool headerIsComment() const { return m_headerIsComment; }
    /// The rows of data, without blank lines, comments and repeats of the header.
    [[nodiscard]] const std::vector<Row>& rows() const { return m_rows; }
    /// Missing for a blank cell. Refuses one that holds anything else but a number.
    [[nodiscard]] double number(const Row& row, std::size_t column) const;

private:
    void readHeader(std::vector<Row> above, std::vector<Diagnostic>& notices);
    void findDecimalMark(char separator, std::vector<Diagnostic>& notices);

    std::string m_file;
    std::vector<Heading> m_headings;
    std::vector<Row> m_rows;
    int m_headerLine = 0;
    bool m_headerIsComment = false;
    char m_decimalMark = '.';
};

} // namespace shakedown
