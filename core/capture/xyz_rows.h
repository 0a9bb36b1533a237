#pragma once

#include "core/log/headings.h"

namespace shakedown {

/// Rows of numbers, under any lines that are not.
class XyzRows {
public:
    explicit XyzRows(std::string_view text) : m_text(text) {}

    int line = 0;
    Numbers values;
    std::size_t width = 0;         ///< Of the first row.
    std::vector<Heading> headings; ///< Of the last line of words before the first row, in lower case.
    int headingsLine = 0;
    // A PTS file is blocks of rows, each under a line with its count.
    std::optional<std::size_t> promised;
    std::size_t rowsInBlock = 0;
    int blockLine = 0;

    /// False at the end, and at the end of a block that is short. It skips blank lines and comments.
    bool next();
    [[nodiscard]] bool isBlockShort() const { return promised && rowsInBlock < *promised; }
    /// Of the first of these names that it has.
    [[nodiscard]] std::optional<std::size_t> column(const Texts& wanted) const;
    [[nodiscard]] bool isLast() const { return m_text.empty(); }
    [[nodiscard]] std::string_view word(std::size_t column) const { return m_words[column]; }

private:
    [[nodiscard]] bool isFirstRow() const;
    void readHeadings(std::string_view row);
    std::string_view takeLine();
    void chooseMarks(std::string_view row);
    [[nodiscard]] double numberIn(std::string_view word) const;
    void split(std::string_view row);

    std::string_view m_text;
    std::vector<std::string_view> m_words;
    char m_decimal = '.';
    bool m_hasSemicolons = false;
};

} // namespace shakedown
