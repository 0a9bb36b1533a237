#include "core/log/cell_splitter.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/log/cells.h"

#include <algorithm>

namespace shakedown {

namespace {

/// The offset after a vector such as `(1, 2, 3)` at `at`, whose commas are not separators; `at` if there is none.
std::size_t afterVector(std::string_view text, std::size_t at) {
    constexpr std::size_t longestVector = 120;
    if (at >= text.size() || (text[at] != '(' && text[at] != '['))
        return at;
    const std::string_view reach = text.substr(at, longestVector);
    const std::size_t close = reach.find_first_of(")]\r\n");
    return close != std::string_view::npos && !vectorParts(reach.substr(0, close + 1)).empty() ? at + close + 1 : at;
}

} // namespace

std::size_t afterLineEnd(std::string_view text, std::size_t at) {
    for (const std::string_view lineEnd : {"\n", "\r\n", "\r\r\n"})
        if (text.substr(std::min(at, text.size())).starts_with(lineEnd))
            return at + lineEnd.size();
    return std::min(at + 1, text.size());
}

std::size_t wholeLines(std::string_view text) {
    const std::size_t last = text.find_last_of("\r\n", text.find_last_not_of('\r'));
    return last == std::string_view::npos ? 0 : last + 1;
}

std::size_t CellSplitter::closingQuote(std::string_view text, std::size_t open) const {
    const std::string_view reach = text.substr(0, open + limits::logQuotedBytes);
    for (std::size_t at = open + 1; (at = reach.find('"', at)) != std::string_view::npos; ++at) {
        std::size_t after = at + 1;
        if (m_separator != ' ')
            skipPadding(text, after);
        if (after == text.size() || separates(text[after]) || isLineEnd(text[after]))
            return at;
        if (text[at + 1] == '"')
            ++at;
        else if (text[at - 1] != '\\')
            return open;
    }
    return reach.size() == text.size() ? text.size() : open;
}

std::string_view CellSplitter::cell(std::string_view text, std::size_t& at) {
    skipPadding(text, at);
    const std::size_t begin = at;
    const std::size_t close = at < text.size() && text[at] == '"' ? closingQuote(text, at) : at;
    const bool quoted = close != begin && close != text.size();
    for (at = quoted ? close : afterVector(text, begin);
         at < text.size() && !separates(text[at]) && !isLineEnd(text[at]);)
        ++at;
    if (!quoted)
        return trimmed(text.substr(begin, at - begin));
    const std::string_view inside = trimmed(text.substr(begin + 1, close - begin - 1));
    if (inside.find('"') == std::string_view::npos)
        return inside;
    m_unquoted.clear();
    for (std::size_t i = 0; i < inside.size(); ++i) {
        const bool escapes = (inside[i] == '"' || inside[i] == '\\') && inside.substr(i + 1).starts_with('"');
        m_unquoted += inside[escapes ? ++i : i];
    }
    return m_unquoted;
}

std::size_t CellSplitter::wholeRows(std::string_view text) const {
    text = text.substr(0, wholeLines(text));
    std::size_t whole = 0;
    for (std::size_t from = 0, quote = 0; (quote = text.find('"', from)) != std::string_view::npos;) {
        if (const std::size_t lines = text.substr(from, quote - from).find_last_of("\r\n");
            lines != std::string_view::npos)
            whole = from + lines + 1;
        std::size_t lead = quote;
        while (lead > 0 && !separates(text[lead - 1]) && (text[lead - 1] == ' ' || text[lead - 1] == '\t'))
            --lead;
        const bool opensCell = lead == 0 || separates(text[lead - 1]) || isLineEnd(text[lead - 1]);
        from = (opensCell ? closingQuote(text, quote) : quote) + 1;
        if (from > text.size())
            return whole;
    }
    return text.size();
}

std::vector<CellSplitter::Row> CellSplitter::rows(std::string_view text, std::size_t most) {
    std::vector<Row> all;
    int line = 1;
    for (std::size_t at = 0; at < text.size() && all.size() < most; at = afterLineEnd(text, at), ++line) {
        Row& row = all.emplace_back(Row{line, at});
        for (bool more = true; more && row.cells.size() <= limits::logColumns;) {
            row.cells.emplace_back(cell(text, at));
            more = at < text.size() && separates(text[at]);
            at += more ? 1 : 0;
        }
        line += static_cast<int>(std::ranges::count(text.substr(row.begin, at - row.begin), '\n'));
        const std::size_t written = row.cells.size();
        while (!row.cells.empty() && row.cells.back().empty())
            row.cells.pop_back();
        row.width = m_separator == ' ' ? row.cells.size() : written;
    }
    return all;
}

} // namespace shakedown
