#pragma once

#include "core/log/headings.h"

namespace shakedown {

/// Reads rows of numbers from a text, after any header lines.
class XyzRows {
public:
    explicit XyzRows(std::string_view text) : m_text(text) {}

    int line = 0;
    Numbers values;
    std::size_t width = 0;         ///< Number of values in the first row.
    std::vector<Heading> headings; ///< From the last line of words before the first row, in lower case.
    int headingsLine = 0;
    // A PTS file has blocks of rows. A line before each block gives its row count.
    std::optional<std::size_t> promised;
    std::size_t rowsInBlock = 0;
    int blockLine = 0;

    /// Reads the next row, skipping blank lines and comments. False at the end of the text, or of a truncated block.
    bool next();
    [[nodiscard]] bool isBlockShort() const { return promised && rowsInBlock < *promised; }
    /// Column index of the first name in `wanted` that the headings have.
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
