#pragma once

#include "core/base/value.h"

#include <string_view>

namespace shakedown {

constexpr bool isLineEnd(char c) {
    return c == '\n' || c == '\r';
}

/// Past the line break at `at`: LF, CR, CRLF, or the CRCRLF that Python writes on Windows.
std::size_t afterLineEnd(std::string_view text, std::size_t at);
/// The bytes that whole lines fill. A last CR is left out, as its LF may be still to come.
std::size_t wholeLines(std::string_view text);

/// Calls `visit(line, number)` for each, until it returns false. Returns the number of lines.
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

/// Cuts CSV and its relatives into cells. A quote that is not closed as a cell's would be is ordinary text.
class CellSplitter {
public:
    /// A space stands for any run of spaces and tabs, and a line break for no separator at all.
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
    /// The bytes that whole rows fill, where a row may go on over a line break in quotes.
    [[nodiscard]] std::size_t wholeRows(std::string_view text) const;

    /// A row as it is written, for guessing from. Blank cells at its end are left out.
    struct Row {
        int line = 0;
        std::size_t begin = 0; ///< In the text.
        std::size_t width = 0; ///< With those blank cells.
        Texts cells;
        bool hashIsData = false; ///< Its first cell starts with `#`, and yet it is no comment.
    };
    /// Blank rows too.
    std::vector<Row> rows(std::string_view text, std::size_t most);

private:
    /// Where the quote at `open` closes: the end of the text if that is not known yet, or `open` if it never does.
    [[nodiscard]] std::size_t closingQuote(std::string_view text, std::size_t open) const;

    char m_separator;
    std::string m_unquoted;
};

} // namespace shakedown
