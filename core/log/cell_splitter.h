#pragma once

#include "core/base/value.h"

#include <string_view>

namespace shakedown {

constexpr bool isLineEnd(char c) {
    return c == '\n' || c == '\r';
}

/// The offset after the line break at `at`: LF, CR, CRLF, or the CRCRLF that Python writes on Windows.
std::size_t afterLineEnd(std::string_view text, std::size_t at);
/// Length in bytes of the complete lines in `text`. A final CR is left out, because its LF may still follow.
std::size_t wholeLines(std::string_view text);

/// Calls `visit(line, number)` for each line, until it returns false. Returns the number of lines.
template <class Visit>
int forEachLine(std::string_view text, Visit visit) {
    int number = 0;
    for (std::size_t at = 0; at < text.size(); ++number) {
        const std::size_t end = std::find_if(text.begin() + at, text.end(), isLineEnd) - text.begin();
        if (!visit(text.substr(at, end - at), number))
            break;
        at = afterLineEnd(text, end);
    }
    return number;
}

/// Splits CSV and similar text into cells. A quote that does not close at the end of a cell is ordinary text.
class CellSplitter {
public:
    /// A `separator` of ' ' means any run of spaces and tabs, and '\n' means that there is no separator.
    explicit CellSplitter(char separator) : m_separator(separator) {}

    [[nodiscard]] char separator() const { return m_separator; }
    [[nodiscard]] bool separates(char c) const {
        return c == m_separator ? c != '\n' : m_separator == ' ' && c == '\t';
    }
    /// Moves `at` over the spaces before a cell.
    void skipPadding(std::string_view text, std::size_t& at) const {
        while (at < text.size() && (text[at] == ' ' || (text[at] == '\t' && m_separator != '\t')))
            ++at;
    }
    /// The cell at `at`, trimmed and unquoted. Leaves `at` on the separator or line break that ends it. The view is
    /// good until the next call.
    std::string_view cell(std::string_view text, std::size_t& at);
    /// Length in bytes of the complete rows in `text`. A line break inside quotes does not end a row.
    [[nodiscard]] std::size_t wholeRows(std::string_view text) const;

    /// A row as written in the file, used to guess the layout. Blank cells at its end are left out.
    struct Row {
        int line = 0;
        std::size_t begin = 0; ///< Byte offset in the text.
        std::size_t width = 0; ///< Number of cells, including trailing blank ones.
        Texts cells;
        bool hashIsData = false; ///< The first cell starts with `#`, but the row is not a comment.
    };
    /// Splits up to `most` rows from the start of `text`, including blank rows.
    std::vector<Row> rows(std::string_view text, std::size_t most);

private:
    /// Where the quote at `open` closes: the end of the text if that is not known yet, or `open` if it never does.
    [[nodiscard]] std::size_t closingQuote(std::string_view text, std::size_t open) const;

    char m_separator;
    std::string m_unquoted;
};

} // namespace shakedown
