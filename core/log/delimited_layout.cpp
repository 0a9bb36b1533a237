#include "core/log/delimited_layout.h"

#include "core/base/text.h"
#include "core/log/cells.h"

#include <algorithm>
#include <array>

namespace shakedown {
namespace {

using SampleRow = CellSplitter::Row;
using SampleRows = std::vector<SampleRow>;

/// In order of preference: a comma may be a decimal mark, and a space may group digits.
constexpr std::array<std::pair<char, std::string_view>, 6> separators{
    {{'\t', "tab"}, {';', "semicolon"}, {'|', "bar"}, {',', "comma"}, {' ', "space"}, {'\n', "none"}}};

enum class Holds { Nothing, Value, Words };

Holds holdsOf(const std::string& cell) {
    if (holdsValue(cell))
        return Holds::Value;
    return readCell(cell, 0).kind == Cell::Kind::Blank ? Holds::Nothing : Holds::Words;
}

std::size_t valuesIn(const SampleRow& row) {
    return isCommentRow(row) ? 0 : std::ranges::count(row.cells, Holds::Value, holdsOf);
}

/// Splits `text` into rows. `#1,0.5` and `#ff8800,3` are data, not comments, unless the other rows start with numbers.
SampleRows rowsOf(std::string_view text, char separator, std::size_t most) {
    SampleRows rows = CellSplitter(separator).rows(text, most);
    const auto mayBeData = [](const SampleRow& row) {
        const std::string_view first = row.cells.size() > 1 ? std::string_view(row.cells.front()) : "";
        return first.size() > 1 && first[0] == '#' && (isDigit(first[1]) || isLetter(first[1])) &&
               std::any_of(row.cells.begin() + 1, row.cells.end(), holdsValue);
    };
    if (std::ranges::none_of(rows, mayBeData))
        return rows;
    int votesForWords = 0;
    for (const SampleRow& row : rows)
        if (valuesIn(row) > 0)
            votesForWords += holdsOf(row.cells.front()) == Holds::Words ? 1 : -1;
    const std::size_t width = std::ranges::find_if(rows.rbegin(), rows.rend(), [&](const SampleRow& row) {
                                  return mayBeData(row) || valuesIn(row) > 0;
                              })->width;
    for (SampleRow& row : rows)
        row.hashIsData = votesForWords >= 0 && row.width == width && mayBeData(row);
    return rows;
}

/// The most common width of the rows that hold a value. A tie goes to the wider. Later rows count double, as they are
/// past any preamble.
std::size_t usualWidth(const SampleRows& rows) {
    std::map<std::size_t, double> votes;
    for (std::size_t i = 0; i < rows.size(); ++i)
        if (valuesIn(rows[i]) > 0)
            votes[rows[i].width] += (2 * i >= rows.size() ? 2 : 1) + 1e-6 * static_cast<double>(rows[i].width);
    const auto byVotes = [](const auto& entry) { return entry.second; };
    return votes.empty() ? 0 : std::ranges::max_element(votes, {}, byVotes)->first;
}

/// Scores a separator by the `rows` that it gave: points for each row of several cells that has a value, and for each
/// cell that is a value.
double separatorScore(const SampleRows& rows) {
    const std::size_t width = usualWidth(rows);
    double score = 0;
    bool named = false;
    for (const SampleRow& row : rows) {
        const std::size_t values = valuesIn(row);
        named |= values == 0 && score == 0 && row.width == width;
        if (values > 0 && row.width > 1)
            score += (row.width == width ? 1 : 0.8) *
                     (1 + static_cast<double>(values) / static_cast<double>(row.cells.size()));
    }
    return score * (named ? 1.4 : 1);
}

/// `speed` over `12,5` and `13,25` is one column with decimal commas, and not two with no names.
bool isOneColumn(const SampleRows& lines) {
    const auto isNumber = [](const SampleRow& row) {
        return row.cells.empty() || holdsOf(row.cells.front()) != Holds::Words;
    };
    return lines.size() > 1 && lines.front().cells.size() == 1 && !isNumber(lines.front()) &&
           headingOf(lines.front().cells.front()).name.find_first_of(" ,;\t|#") == std::string::npos &&
           std::all_of(lines.begin() + 1, lines.end(), isNumber);
}

char findSeparator(std::string_view text, const LogOptions& chosen) {
    for (const auto& [separator, name] : separators)
        if (chosen.text("separator") == name)
            return separator;
    for (const auto& [separator, name] : separators) // Excel's own hint.
        if (!chosen.text("separator") && text.starts_with(std::string("sep=") + separator))
            return separator;
    for (const std::size_t mostRows : {std::size_t{120}, std::size_t{4000}}) {
        std::pair<char, double> best{0, 0};
        for (const auto& [separator, name] : separators)
            if (const double score = separatorScore(rowsOf(text, separator, mostRows)); score > best.second * 1.1)
                best = {separator, score};
        if (isOneColumn(CellSplitter('\n').rows(text, mostRows)))
            return '\n';
        if (best.second > 30 || (best.second > 0 && mostRows > 120))
            return best.first;
    }
    return '\n';
}

/// Finds where the data starts, by checking each row against the columns that hold values in the later rows.
class DataFinder {
public:
    DataFinder(const SampleRows& rows, std::size_t width) : m_rows(rows), m_width(width), m_valued(width) {
        std::vector<int> balance(width);
        std::size_t seen = 0;
        const auto candidates = std::ranges::count_if(rows, [&](const SampleRow& row) { return isCandidate(row); });
        for (const SampleRow& row : rows) {
            if (!isCandidate(row) || std::cmp_less(2 * ++seen, candidates))
                continue;
            for (std::size_t column = 0; column < row.cells.size(); ++column)
                if (const Holds holds = holdsOf(row.cells[column]); holds != Holds::Nothing)
                    balance[column] += holds == Holds::Value ? 2 : -1;
        }
        std::transform(balance.begin(), balance.end(), m_valued.begin(), [](int votes) { return votes > 0; });
    }

    /// Index of the first row of data; the number of rows if there is no data.
    [[nodiscard]] std::size_t firstRow() const {
        std::size_t first = 0;
        while (first < m_rows.size() && !startsRun(first))
            ++first;
        for (std::size_t row = first; row-- > 0 && first < m_rows.size();) { // Include earlier short or damaged rows.
            if (fits(m_rows[row]))
                first = row;
            else if (!isSkipped(m_rows[row]))
                break;
        }
        return first + 1 < m_rows.size() && numbersItsColumns(m_rows[first]) ? first + 1 : first;
    }

private:
    [[nodiscard]] bool isCandidate(const SampleRow& row) const { return row.width == m_width && valuesIn(row) > 0; }
    static bool isSkipped(const SampleRow& row) {
        return isCommentRow(row) || std::ranges::count(row.cells, Holds::Nothing, holdsOf) == std::ssize(row.cells);
    }

    [[nodiscard]] bool fits(const SampleRow& row) const {
        std::size_t values = 0;
        std::size_t words = 0;
        for (std::size_t column = 0; column < std::min(row.cells.size(), m_width); ++column) {
            const Holds holds = m_valued[column] ? holdsOf(row.cells[column]) : Holds::Nothing;
            if (holds == Holds::Words && values == 0)
                return false;
            values += holds == Holds::Value ? 1 : 0;
            words += holds == Holds::Words ? 1 : 0;
        }
        return values > 0 && words <= values && !isCommentRow(row);
    }

    /// Whether the data starts at row `first`. A preamble may hold rows of numbers too, but a header follows them.
    [[nodiscard]] bool startsRun(std::size_t first) const {
        constexpr int enough = 4;
        if (m_rows[first].width != m_width || !fits(m_rows[first]))
            return false;
        int run = 0;
        for (std::size_t row = first; row + 1 < m_rows.size() && run < enough; ++row) {
            const SampleRow& other = m_rows[row];
            const auto above = m_rows.begin() + static_cast<std::ptrdiff_t>(first);
            const bool repeats = std::ranges::find(m_rows.begin(), above, other.cells, &SampleRow::cells) != above;
            if (other.cells.size() >= m_width && m_width > 1 && valuesIn(other) == 0 && !isSkipped(other) && !repeats &&
                std::any_of(m_rows.begin() + static_cast<std::ptrdiff_t>(row), m_rows.end(),
                            [&](const SampleRow& later) { return fits(later); }))
                return false;
            run += fits(other) ? 1 : 0;
        }
        return true;
    }

    /// Some loggers put `,1,2,3` under the units.
    static bool numbersItsColumns(const SampleRow& row) {
        for (std::size_t column = 1; column < row.cells.size(); ++column)
            if (row.cells[column] != std::to_string(column))
                return false;
        return row.cells.size() > 3 && row.cells.front().empty();
    }

    const SampleRows& m_rows;
    std::size_t m_width;
    std::vector<bool> m_valued;
};

char findDecimalMark(const DelimitedLayout& layout, const LogOptions& chosen) {
    if (const auto mark = chosen.text("decimal"))
        return mark == "comma" ? ',' : '.';
    MarkEvidence evidence;
    for (const SampleRow& row : layout.rows)
        for (const std::string& cell : row.cells)
            evidence.add(cell);
    if (evidence.mark() != 0)
        return evidence.mark();
    if (evidence.eitherComma > 0 && layout.separator != ',')
        return ',';
    return evidence.eitherPoint > 0 || layout.separator == ',' ? '.' : 0;
}

std::string linesText(int first, int last) {
    return first == last ? "line " + std::to_string(first)
                         : "lines " + std::to_string(first) + " to " + std::to_string(last);
}

} // namespace

DelimitedLayout findLayout(std::string_view text, const LogOptions& chosen, std::size_t mostRows) {
    DelimitedLayout layout{findSeparator(text, chosen)};
    const auto headerEnd =
        static_cast<int>(std::max(chosen.number("names_line").value_or(0), chosen.number("units_line").value_or(0)));
    const int firstLine = static_cast<int>(chosen.number("data_line").value_or(headerEnd + 1));
    SampleRows rows = rowsOf(text, layout.separator, mostRows + firstLine);
    const auto start = std::ranges::lower_bound(rows, firstLine, {}, &SampleRow::line);
    const SampleRows considered(start, start + std::min<std::ptrdiff_t>(rows.end() - start, 1000));
    layout.width = usualWidth(considered);
    auto first = start + static_cast<std::ptrdiff_t>(
                             chosen.number("data_line") ? 0 : DataFinder(considered, layout.width).firstRow());
    if (layout.width == 0)
        return layout;
    layout.header = findHeader({rows.begin(), first}, layout.width, chosen);
    // Below the header, a row of values with an unreadable time is still data, and must be reported as lost.
    const auto isSpoilt = [&](const SampleRow& row) {
        return layout.header.namesLine > 0 && row.line > std::max(layout.header.namesLine, layout.header.unitsLine) &&
               row.width == layout.width && 2 * valuesIn(row) >= row.width &&
               holdsOf(row.cells.front()) == Holds::Words;
    };
    if (const auto spoilt = std::find_if(rows.begin(), first, isSpoilt);
        spoilt != first && !chosen.number("data_line")) {
        first = spoilt;
        layout.header = findHeader({rows.begin(), first}, layout.width, chosen);
    }
    layout.above.assign(rows.begin(), first);
    for (auto row = first; row != rows.end(); ++row)
        if (!row->cells.empty() && !isCommentRow(*row) &&
            std::ranges::find(rows.begin(), first, row->cells, &SampleRow::cells) == first)
            layout.rows.push_back(std::move(*row));
    layout.decimalMark = findDecimalMark(layout, chosen);
    return layout;
}

bool looksLikeTable(std::string_view text) {
    constexpr std::size_t longRun = 20;
    const DelimitedLayout layout = findLayout(text, {}, 1000);
    const auto holdsTime = [](const std::string& cell) {
        return holdsValue(cell) && cell.find(':') != std::string::npos;
    };
    // Words separated by spaces are prose or code, but with any other separator a column of words is normal.
    const std::size_t cellsToAValue = layout.separator == ' ' || layout.header.namesLine == 0 ? 2 : 8;
    std::size_t regular = 0;
    std::size_t run = 0;
    for (const SampleRow& row : layout.rows) {
        const bool isRegular =
            row.width <= layout.width && 2 * row.width > layout.width && valuesIn(row) > 0 &&
            (cellsToAValue * valuesIn(row) + (holdsValue(row.cells.front()) ? 1 : 0) > row.cells.size() ||
             (layout.separator != ' ' && holdsTime(row.cells.front())));
        regular += isRegular ? 1 : 0;
        run = isRegular ? run + 1 : 0;
        if (run >= longRun)
            return true;
    }
    const std::size_t titleLines = std::ranges::count_if(
        layout.above, [](const SampleRow& row) { return !row.cells.empty() && !isCommentRow(row); });
    return 2 * regular > layout.rows.size() && (titleLines <= 1 || (regular >= 2 && 4 * regular >= titleLines));
}

std::vector<Diagnostic> headerNotices(const DelimitedLayout& layout, const std::string& file) {
    const DelimitedHeader& header = layout.header;
    std::vector<Diagnostic> notices;
    const int top =
        header.namesLine == 0
            ? layout.rows.front().line
            : std::min(header.namesLine, header.furtherLines.empty() ? header.namesLine : header.furtherLines.front());
    if (top > 1)
        notices.push_back(
            {{file, header.namesLine > 0 ? header.namesLine : top},
             "skipped " + linesText(1, top - 1) + "; the " +
                 (header.namesLine > 0 ? "names of the columns are on line " + std::to_string(header.namesLine)
                                       : "data starts on line " + std::to_string(top))});
    if (header.unitsLine > 0)
        notices.push_back({{file, header.unitsLine}, "the units are on line " + std::to_string(header.unitsLine)});
    for (const int line : header.furtherLines)
        notices.push_back({{file, line}, "line " + std::to_string(line) + " is a further row of the header"});
    return notices;
}

std::string separatorName(char separator) {
    return std::string(std::ranges::find(separators, separator, &std::pair<char, std::string_view>::first)->second);
}

} // namespace shakedown
