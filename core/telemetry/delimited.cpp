#include "core/telemetry/delimited.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace shakedown {
namespace {

using Row = DelimitedText::Row;
constexpr auto npos = std::string_view::npos;

/// Reads the quoted cell that opens at `at`, and moves `at` past it. A quote that never closes is ordinary text.
std::optional<std::string> quotedCell(std::string_view text, std::size_t& at) {
    std::string cell;
    for (std::size_t from = at + 1, close = 0; (close = text.find('"', from)) != npos; from = close + 2) {
        cell += text.substr(from, close - from);
        if (!text.substr(close).starts_with("\"\"")) {
            at = close + 1;
            return cell;
        }
        cell += '"';
    }
    return std::nullopt;
}

/// A space as the separator stands for any run of spaces and tabs.
std::vector<Row> splitRows(std::string_view text, char separator) {
    const std::string stops = std::string("\r\n") + separator + (separator == ' ' ? "\t" : "");
    std::vector<Row> rows;
    Row row{1, {}};
    for (std::size_t at = 0, line = 1; at <= text.size(); ++at) {
        at = std::min(text.find_first_not_of(' ', at), text.size());
        std::string cell = text.substr(at).starts_with('"') ? quotedCell(text, at).value_or("") : "";
        line += std::ranges::count(cell, '\n');
        const std::size_t stop = std::min(text.find_first_of(stops, at), text.size());
        cell = trimmed(cell.append(text.substr(at, stop - at)));
        if (separator != ' ' || !cell.empty())
            row.cells.push_back(std::move(cell));
        at = stop + (text.substr(stop).starts_with("\r\n") ? 1 : 0);
        if (stop < text.size() && text[stop] != '\r' && text[stop] != '\n')
            continue;
        while (!row.cells.empty() && row.cells.back().empty())
            row.cells.pop_back();
        if (!row.cells.empty())
            rows.push_back(std::move(row));
        row = {static_cast<int>(++line), {}};
    }
    return rows;
}

/// Takes a true minus sign, and digits in groups of three: `1,234.5`, `1.234,5`, `1 234,5`, `1'234.5`.
std::optional<double> cellNumber(std::string cell, char decimalMark) {
    if (const auto number = parseNumber(cell, decimalMark))
        return number;
    constexpr std::string_view minus = "\u2212";
    if (cell.starts_with(minus))
        cell.replace(0, minus.size(), "-");
    for (const std::string_view group : {decimalMark == '.' ? "," : ".", " ", "'", "\u2019", "\u00A0", "\u202F"}) {
        for (std::size_t at = 0; (at = cell.find(group)) < cell.find(decimalMark) && at > 0;) {
            const std::size_t digits = at + group.size();
            if (std::min(cell.find_first_not_of("0123456789", digits), cell.size()) - digits != 3)
                return std::nullopt;
            cell.erase(at, group.size());
        }
    }
    return parseNumber(cell, decimalMark);
}

bool isComment(const Row& row) {
    return row.cells.front().starts_with('#') || row.cells.front().starts_with("//") ||
           row.cells.front().starts_with("```");
}

std::size_t numbersIn(const Row& row) {
    const auto isNumber = [](const std::string& cell) { return cellNumber(cell, '.') || cellNumber(cell, ','); };
    return isComment(row) ? 0 : std::ranges::count_if(row.cells, isNumber);
}

/// The separator that gives the most rows of two or more numbers. A tie goes against the comma, which may be a
/// decimal mark, and the space, which may group digits.
char findSeparator(std::string_view text) {
    constexpr std::size_t sampleBytes = 64'000;
    char best = ',';
    std::ptrdiff_t bestRows = 0;
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        const auto rows = std::ranges::count_if(splitRows(text.substr(0, sampleBytes), separator),
                                                [](const Row& row) { return numbersIn(row) >= 2; });
        if (rows > bestRows + bestRows / 4)
            std::tie(best, bestRows) = std::pair(separator, rows);
    }
    return best;
}

DelimitedText::Heading headingOf(std::string_view cell) {
    cell = trimmed(cell.substr(std::min(cell.find_first_not_of("#/"), cell.size())));
    const std::size_t open = cell.find_last_of("([");
    if (open == npos || (cell.back() != ')' && cell.back() != ']'))
        return {lowered(cell), ""};
    return {lowered(trimmed(cell.substr(0, open))), lowered(trimmed(cell.substr(open + 1, cell.size() - open - 2)))};
}

bool isUnitsRow(const Row& row) {
    static const Texts units{"m", "km", "ft", "mi", "cm", "mm", "metres", "meters", "feet", "deg", "s", "%", "-"};
    const auto isUnit = [](const std::string& cell) {
        const auto heading = headingOf(cell);
        return heading.name.empty() ? !heading.unit.empty() : std::ranges::count(units, heading.name) > 0;
    };
    return std::ranges::count_if(row.cells, isUnit) >= 2;
}

} // namespace

DelimitedText::DelimitedText(std::string_view text, std::string file, std::vector<Diagnostic>& notices)
    : m_file(std::move(file)) {
    const char separator = findSeparator(text);
    m_rows = splitRows(text, separator);
    const auto first = std::ranges::find_if(m_rows, [](const Row& row) { return numbersIn(row) >= 2; });
    if (first == m_rows.end())
        throw InputError({m_file, 1}, "no row holds two numbers; separate columns with commas, semicolons or tabs");
    std::vector<Row> above(m_rows.begin(), first);
    m_rows.erase(m_rows.begin(), first);
    std::erase_if(m_rows, [&](const Row& row) {
        return isComment(row) || std::ranges::count(above, row.cells, &Row::cells) > 0;
    });
    if (separator != ',') {
        const std::map<char, std::string> names{{'\t', "tabs"}, {';', "semicolons"}, {'|', "bars"}, {' ', "spaces"}};
        notices.push_back({{m_file}, "columns are separated by " + names.at(separator)});
    }
    readHeader(std::move(above), notices);
    findDecimalMark(separator, notices);
}

void DelimitedText::readHeader(std::vector<Row> above, std::vector<Diagnostic>& notices) {
    // A row of data with a blank in it is still data, however early it comes.
    while (above.size() > 1 && numbersIn(above.back()) > 0) {
        m_rows.insert(m_rows.begin(), std::move(above.back()));
        above.pop_back();
    }
    std::optional<Row> units;
    if (above.size() > 1 && isUnitsRow(above.back())) {
        units = above.back();
        above.pop_back();
    }
    std::erase_if(above, [](const Row& row) { return row.cells.size() < 2; });
    if (above.empty())
        return;
    const auto uncommented = std::find_if_not(above.rbegin(), above.rend(), isComment);
    Row header = uncommented == above.rend() ? above.back() : *uncommented;
    if (header.cells.front() == "#" && header.cells.size() > m_rows.front().cells.size())
        header.cells.erase(header.cells.begin());
    m_headerIsComment = uncommented == above.rend();
    if (m_headerIsComment && header.cells.size() != m_rows.front().cells.size())
        return;
    m_headerLine = header.line;
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
        Heading& heading = m_headings.emplace_back(headingOf(header.cells[column]));
        if (units && column < units->cells.size()) {
            const Heading unit = headingOf(units->cells[column]);
            if (const std::string name = unit.name + unit.unit; name != "-" && !name.empty())
                heading.unit = name;
        }
    }
    if (m_headerLine > 1)
        notices.push_back(
            {{m_file, m_headerLine}, "the names of the columns are on this line; those above were skipped"});
}

void DelimitedText::findDecimalMark(char separator, std::vector<Diagnostic>& notices) {
    std::size_t onlyPoint = 0;
    std::size_t onlyComma = 0;
    std::size_t eitherComma = 0; // `1,234` reads both ways.
    for (const Row& row : m_rows) {
        for (const std::string& cell : row.cells) {
            const std::size_t mark = cell.find_last_of(".,");
            if (mark == npos)
                continue;
            const bool byPoint = cellNumber(cell, '.').has_value();
            const bool byComma = cellNumber(cell, ',').has_value();
            onlyPoint += byPoint && !byComma ? 1 : 0;
            onlyComma += byComma && !byPoint ? 1 : 0;
            eitherComma += byComma && byPoint && cell[mark] == ',' ? 1 : 0;
        }
    }
    if (onlyComma > onlyPoint || (onlyPoint == 0 && eitherComma > 0 && separator != ',')) {
        m_decimalMark = ',';
        notices.push_back({{m_file}, "a comma is the decimal mark"});
    }
}

double DelimitedText::number(const Row& row, std::size_t column) const {
    static const Texts blanks{"", "nan", "na", "n/a", "#n/a", "null", "none", "-"};
    if (column >= row.cells.size())
        return missing;
    if (const auto number = cellNumber(row.cells[column], m_decimalMark))
        return *number;
    if (std::ranges::count(blanks, lowered(row.cells[column])) > 0)
        return missing;
    const std::string name =
        column < m_headings.size() ? inQuotes(m_headings[column].name) : std::to_string(column + 1);
    throw InputError({m_file, row.line},
                     inQuotes(row.cells[column]) + " in column " + name + " is not a number with a decimal " +
                         (m_decimalMark == '.' ? "point" : "comma") + "; mend it or remove the row");
}

} // namespace shakedown
