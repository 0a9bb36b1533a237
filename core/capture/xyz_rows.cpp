#include "core/capture/xyz_rows.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/log/cell_splitter.h"

#include <fast_float/fast_float.h>

namespace shakedown {
namespace {

bool opensComment(std::string_view row) {
    const bool isSheetError = row.size() > 2 && row[1] >= 'A' && row[1] <= 'Z' && row.find_first_of("/!?") < 8; // #N/A
    return (row.starts_with('#') && !isSheetError) || row.starts_with("//") || row.starts_with("```");
}

} // namespace

bool XyzRows::next() {
    while (!m_text.empty()) {
        const std::string_view row = takeLine();
        const bool isComment = opensComment(row);
        if (row.find_first_not_of(",;") == std::string_view::npos || (isComment && width > 0))
            continue;
        if (width == 0)
            chooseMarks(row);
        const std::string_view cells = row.substr(isComment ? std::min(row.find_first_not_of("#/`"), row.size()) : 0);
        split(cells);
        if (values.size() == 1 && (width == 0 || promised) && row.size() < 12 && std::ranges::all_of(row, isDigit)) {
            if (width > 0 && isBlockShort())
                return false;
            promised = static_cast<std::size_t>(values.front());
            rowsInBlock = 0;
            blockLine = line;
        } else if (width > 0 || (!isComment && isFirstRow())) {
            width = width > 0 ? width : values.size();
            ++rowsInBlock;
            return true;
        } else if (!cells.empty()) {
            readHeadings(cells);
        }
    }
    return false;
}

std::optional<std::size_t> XyzRows::column(const Texts& wanted) const {
    for (const std::string& name : wanted)
        if (const auto found = std::ranges::find(headings, name, &Heading::name); found != headings.end())
            return found - headings.begin();
    return std::nullopt;
}

/// Below a header of equal width, one number is enough, so that a faulty first row is not taken for more header.
bool XyzRows::isFirstRow() const {
    return std::ranges::count_if(values, [](double value) { return std::isfinite(value); }) >=
           (headings.size() == values.size() && values.size() >= 3 ? 1 : 3);
}

/// A name may contain spaces if the separator is not a space. A unit in brackets belongs to the name before it.
void XyzRows::readHeadings(std::string_view row) {
    const std::size_t mark = row.find_first_of(row.find_first_of(";\t") == std::string_view::npos ? "," : ";\t");
    Texts cells;
    const auto written = CellSplitter(mark == std::string_view::npos ? ' ' : row[mark]).rows(row, 1);
    for (const std::string& cell : written.front().cells) {
        if (!cells.empty() && cell.find_first_of("([") == 0)
            cells.back() += " " + cell;
        else
            cells.push_back(cell);
    }
    if (cells.size() < 3)
        return;
    const auto isLength = [](const std::string& cell) {
        return metresInUnitNamed(lowered(bareUnit(cell))).has_value();
    };
    if (!headings.empty() && std::ranges::count_if(cells, isLength) >= 3) { // A row of units, under the names.
        for (std::size_t i = 0; i < std::min(cells.size(), headings.size()); ++i)
            headings[i].unit = lowered(bareUnit(cells[i]));
        return;
    }
    headings.clear();
    headingsLine = line;
    for (const std::string& cell : cells) {
        Heading heading = headingOf(cell);
        Texts words = wordsOfName(heading.name);
        if (words.size() > 1 && metresInUnitNamed(words.back())) { // As in `x_ft`.
            heading.unit = words.back();
            words.pop_back();
        }
        std::erase_if(words,
                      [](const std::string& word) { return word.starts_with("pos") || word.starts_with("coord"); });
        headings.push_back({joined(words, ""), lowered(heading.unit)});
    }
}

std::string_view XyzRows::takeLine() {
    const std::size_t end =
        std::ranges::find_if(m_text, [](char c) { return c == '\n' || c == '\r'; }) - m_text.begin();
    const std::string_view row = trimmed(m_text.substr(0, end));
    m_text.remove_prefix(std::min(end + (m_text.substr(end).starts_with("\r\n") ? 2 : 1), m_text.size()));
    ++line;
    return row;
}

/// Chooses the separators. A comma is a decimal mark if something else separates the numbers, and no point follows it.
void XyzRows::chooseMarks(std::string_view row) {
    const bool hasOther =
        row.find_first_of(";\t ") != std::string_view::npos && row.find(", ") == std::string_view::npos;
    const std::size_t comma = row.rfind(',');
    m_decimal =
        hasOther && comma != std::string_view::npos && row.find('.', comma) == std::string_view::npos ? ',' : '.';
    m_hasSemicolons = row.find(';') != std::string_view::npos;
}

double XyzRows::numberIn(std::string_view word) const {
    double value = 0;
    const auto read =
        fast_float::from_chars_advanced(word.begin() + (word.starts_with('+') ? 1 : 0), word.end(), value,
                                        fast_float::parse_options(fast_float::chars_format::general, m_decimal));
    if (read.ec == std::errc() && read.ptr == word.end())
        return value;
    // Spreadsheets write thousands separators, with exactly three digits after each.
    const std::size_t mark = word.find_first_of(m_decimal == '.' ? ", " : ". ");
    const bool isThousands = read.ptr == word.begin() + std::min(mark, word.size()) && mark != std::string_view::npos &&
                             std::min(word.find_first_not_of("0123456789", mark + 1), word.size()) == mark + 4;
    return isThousands ? numberIn(std::string(word.substr(0, mark)).append(word.substr(mark + 1))) : missing;
}

void XyzRows::split(std::string_view row) {
    const auto isGap = [&](char c) { return c == ' ' || c == '\t'; };
    const auto isMark = [&](char c) { return c == ';' || (c == ',' && m_decimal != ',' && !m_hasSemicolons); };
    values.clear();
    m_words.clear();
    for (const char* at = row.begin(); (at = std::find_if_not(at, row.end(), isGap)) != row.end();) {
        const bool isQuoted = *at == '"';
        const char* end =
            isQuoted ? std::find(++at, row.end(), '"')
                     : std::find_if(at, row.end(), [&](char c) { return (isGap(c) && !m_hasSemicolons) || isMark(c); });
        values.push_back(numberIn(m_words.emplace_back(trimmed({at, end}))));
        at = std::find_if_not(end + (isQuoted && end != row.end() ? 1 : 0), row.end(), isGap);
        at += at != row.end() && isMark(*at) ? 1 : 0;
    }
}

} // namespace shakedown
