#include "core/log/delimited_rows.h"

#include "core/base/text.h"
#include "core/log/cells.h"
#include "core/log/delimited_layout.h"
#include "core/log/later_header.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

/// The settings shared by all blocks of one file.
struct RowFormat {
    char separator;
    std::size_t usualCells; ///< Cells in a full row; 0 if rows vary in length.
    std::size_t firstCells; ///< Cells in the first row.
    LaterHeaders headers;
};

/// Reads one block of text.
class DelimitedBlock {
public:
    DelimitedBlock(const std::string& text, const RowFormat& format, RowBlock& block)
        : m_text(text), m_splitter(format.separator), m_format(format), m_block(block) {
        for (std::size_t column = 0; column < block.writtenColumns(); ++column)
            m_quickMarks.push_back(quickMarkOf(column));
    }

    void read() {
        for (; m_at < m_text.size(); m_at = afterLineEnd(m_text, m_at), ++m_line) {
            const std::size_t begin = m_at;
            m_splitter.skipPadding(m_text, m_at);
            if (m_at == m_text.size() || isLineEnd(m_text[m_at]))
                continue;
            if (isDigit(m_text[m_at]) || !isComment()) {
                readRow(begin);
                continue;
            }
            m_at = std::min(m_text.find_first_of("\r\n", m_at), m_text.size());
            const auto verdict = m_format.headers.mindsComments() ? headerVerdictFrom(begin) : std::nullopt;
            if (verdict && verdict->fault != LineFault::NotData)
                m_block.noteFault(verdict->fault, m_line, verdict->text);
        }
        m_block.setLineCount(m_line);
    }

private:
    /// A decimal mark that no text contains, so that the fast path accepts only whole numbers.
    static constexpr char noMark = '\x01';

    [[nodiscard]] char markOf(std::size_t column) const {
        return m_block.columns()[column].decimalMark == ',' ? ',' : '.';
    }

    [[nodiscard]] char quickMarkOf(std::size_t column) const {
        if (!m_block.isPlain(column) || markOf(column) == m_splitter.separator())
            return 0;
        return m_block.awaitsMark(column) ? noMark : markOf(column);
    }

    [[nodiscard]] std::string_view lineFrom(std::size_t begin) const {
        return std::string_view(m_text).substr(begin, m_at - begin);
    }

    std::optional<LaterHeaders::Verdict> headerVerdictFrom(std::size_t begin) {
        return m_format.headers.judge(m_splitter.rows(lineFrom(begin), 1).front().cells);
    }

    void readCell(std::size_t column) {
        if (m_quickMarks[column] != 0 && readQuickly(column))
            return;
        m_block.setCell(column, nextCell());
        if (m_quickMarks[column] == noMark)
            m_quickMarks[column] = quickMarkOf(column);
    }

    bool isComment() {
        std::size_t at = m_at;
        return m_block.columns().front().kind != ColumnPlan::Kind::Text && isCommentCell(m_splitter.cell(m_text, at));
    }

    /// Fast path for a cell that is just a number; false for any other. Relies on the NUL at the end of `m_text`.
    bool readQuickly(std::size_t column) {
        double value = 0;
        const fast_float::parse_options options(fast_float::chars_format::general, m_quickMarks[column]);
        const auto [end, error] =
            fast_float::from_chars_advanced(m_text.data() + m_at, m_text.data() + m_text.size(), value, options);
        if (error != std::errc() || (*end != m_splitter.separator() && !isLineEnd(*end)) || !std::isfinite(value))
            return false;
        m_block.setNumber(column, value);
        m_at = end - m_text.data();
        return true;
    }

    std::string_view nextCell() {
        const std::size_t begin = m_at;
        const std::string_view cell = m_splitter.cell(m_text, m_at);
        const auto breaks =
            cell.data() == m_text.data() + begin ? 0 : std::count(m_text.data() + begin, m_text.data() + m_at, '\n');
        // A quoted cell may hold line breaks, but two stray quotes would hide the rows between them.
        if (breaks > 0 && looksLikeRow(cell.substr(cell.rfind('\n') + 1)))
            m_block.noteFault(LineFault::Unreadable, m_line, cell);
        m_line += static_cast<int>(breaks);
        return cell;
    }

    bool passSeparator() {
        if (m_at == m_text.size() || !m_splitter.separates(m_text[m_at]))
            return false;
        m_splitter.skipPadding(m_text, ++m_at);
        return true;
    }

    void readRow(std::size_t begin) {
        const int line = m_line;
        const std::size_t width = m_quickMarks.size();
        m_block.beginRow(line);
        std::size_t cells = 0;
        bool more = true;
        for (; more && cells < width; ++cells, more = passSeparator())
            readCell(cells);
        bool overfull = false;
        for (; more; more = passSeparator()) {
            const std::string_view extra = nextCell();
            overfull |= !extra.empty() && !isCommentCell(extra);
        }
        const bool unterminated = m_at == m_text.size();
        const bool isShort = cells < m_format.usualCells || (unterminated && endsInMidCell());
        // `100 999` alone is a row whose separator is a space, and not the time 100999.
        if (const std::string_view written = trimmed(lineFrom(begin));
            isShort && cells == 1 && written.find(' ') != std::string_view::npos && cellNumber(written, markOf(0)))
            return m_block.rejectRow(LineFault::Unreadable, written);
        if (overfull || (isShort && unterminated) || !m_block.isRowReadable())
            return skipRow(begin, line, overfull, isShort);
        if (isShort)
            m_block.noteFault(LineFault::TooFewCells, line);
        if (cells < m_format.firstCells)
            m_block.noteFault(LineFault::FewerCellsThanAtFirst, line);
        m_block.endRow();
    }

    void skipRow(std::size_t begin, int line, bool overfull, bool isShort) {
        const bool mayBeCut = m_at == m_text.size() && !overfull;
        if (const auto verdict = headerVerdictFrom(begin))
            m_block.noteFault(verdict->fault, line, verdict->text.empty() ? lineFrom(begin) : verdict->text);
        else if (mayBeCut && (isShort || m_block.holdsTime(m_quickMarks.size() - 1)))
            m_block.noteFault(LineFault::Unfinished, line, lineFrom(begin));
        else
            return m_block.rejectRow(overfull ? LineFault::TooManyCells : LineFault::Unreadable, lineFrom(begin));
        m_block.dropRow();
    }

    /// Whether the text ends just after a sign or an exponent's `e`, where no number can end.
    [[nodiscard]] bool endsInMidCell() const {
        const std::string_view last = std::string_view(m_text).substr(m_text.find_last_of(m_splitter.separator()) + 1);
        const char mark = markOf(m_quickMarks.size() - 1);
        return m_quickMarks.back() != 0 && !last.empty() && !parseNumber(last, mark) &&
               parseNumber(std::string(last) + "1", mark);
    }

    const std::string& m_text;
    CellSplitter m_splitter;
    const RowFormat& m_format;
    RowBlock& m_block;
    std::vector<char> m_quickMarks; ///< For each column, its decimal mark; 0 if it needs `setCell`.
    std::size_t m_at = 0;
    int m_line = 0;
};

class DelimitedParser final : public RowParser {
public:
    explicit DelimitedParser(RowFormat format) : m_format(std::move(format)) {}

    [[nodiscard]] std::size_t wholeRows(std::string_view text) const override {
        return CellSplitter(m_format.separator).wholeRows(text);
    }
    void parse(const std::string& text, RowBlock& block) const override {
        DelimitedBlock(text, m_format, block).read();
    }

private:
    RowFormat m_format;
};

/// The most cells in any row of the usual width, not counting trailing blanks.
std::size_t filledWidth(const DelimitedLayout& layout) {
    std::size_t widest = 0;
    for (const CellSplitter::Row& row : layout.rows)
        if (row.width == layout.width)
            widest = std::max(widest, row.cells.size());
    return widest;
}

void refuseAmbiguousCommas(const DelimitedLayout& layout, const LogPlan& plan) {
    const std::size_t names = layout.header.headings.size();
    if (layout.separator != ',' || names == 0 || plan.chosen.text("decimal") == "point")
        return;
    const auto isOverfull = [&](const CellSplitter::Row& row) { return row.cells.size() > names; };
    const auto hasPoint = [](const CellSplitter::Row& row) {
        return std::ranges::any_of(row.cells, [](const std::string& cell) {
            return cell.find('.') != std::string::npos && parseNumber(cell);
        });
    };
    if (3 * std::ranges::count_if(layout.rows, isOverfull) < std::ssize(layout.rows) ||
        std::ranges::any_of(layout.rows, hasPoint))
        return;
    const CellSplitter::Row& row = *std::ranges::find_if(layout.rows, isOverfull);
    throw InputError({plan.file, row.line},
                     "this row has " + counted(row.cells.size(), "cell") + " under " + counted(names, "name") +
                         ", so a comma may be both the separator and the decimal mark; save the file with semicolons "
                         "between the columns or, if the extra cells are columns, " +
                         toOverrule("decimal", "point"));
}

/// R numbers its rows in a first column that it gives no name.
void nameRowNumbers(DelimitedLayout& layout) {
    std::vector<Heading>& headings = layout.header.headings;
    std::size_t number = 0;
    const auto isNumbered = [&](const CellSplitter::Row& row) {
        return row.cells.size() == headings.size() + 1 && row.cells.front() == std::to_string(++number);
    };
    if (!headings.empty() && layout.rows.size() > 2 && std::ranges::all_of(layout.rows, isNumbered))
        headings.insert(headings.begin(), {"row"});
}

std::vector<SampleColumn> sampleColumns(const DelimitedLayout& layout, LogPlan& plan) {
    const std::vector<Heading>& headings = layout.header.headings;
    std::vector<SampleColumn> columns(std::max(headings.size(), filledWidth(layout)));
    std::map<std::string, int> uses;
    Texts unnamed;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        SampleColumn& column = columns[i];
        column.heading = i < headings.size() ? headings[i] : Heading{};
        if (column.heading.name.empty())
            column.heading.name = unnamed.emplace_back("column_" + std::to_string(i + 1));
        column.key = column.heading.name + "\n" + std::to_string(uses[column.heading.name]++);
        for (const CellSplitter::Row& row : layout.rows)
            if (row.cells.size() <= columns.size())
                column.cells.push_back(i < row.cells.size() ? row.cells[i] : "");
    }
    if (!unnamed.empty())
        plan.notices.push_back({{plan.file, layout.header.namesLine},
                                (headings.empty() ? "there is no header, so the columns are called "
                                                  : "columns with no name are called ") +
                                    someOf(unnamed)});
    return columns;
}

} // namespace

PlannedRows planDelimited(std::string_view sample, LogPlan& plan) {
    constexpr std::size_t sampleCells = 20'000;
    const std::size_t firstLineBytes = std::min(sample.find_first_of("\r\n", sample.size() / 2), sample.size());
    const std::size_t lineBytes =
        firstLineBytes - std::min(sample.find_last_of("\r\n", sample.size() / 2), firstLineBytes);
    DelimitedLayout layout =
        findLayout(sample, plan.chosen, std::clamp<std::size_t>(8 * sampleCells / (lineBytes + 1), 100, 1000));
    if (layout.rows.size() < 20) // The data may start below a very long preamble.
        layout = findLayout(sample, plan.chosen, sample.size());
    if (layout.rows.empty() && trimmed(sample).find_first_of("\r\n") == std::string_view::npos)
        throw InputError({plan.file, 1}, "there are no rows under this line yet; a log has a row for each sample");
    if (layout.rows.empty())
        throw InputError({plan.file, 1}, "no row holds a number or a time; a log has a row for each sample, with "
                                         "commas, semicolons or tabs between its columns");
    nameRowNumbers(layout);
    refuseRowsAboveHeader(sample, layout, plan);
    refuseAmbiguousCommas(layout, plan);
    const std::string separator = separatorName(layout.separator);
    plan.notices.push_back(
        {{plan.file},
         (separator == "none" ? "there is one column" : "columns are separated by " + separator + "s") +
             (layout.decimalMark == ',' ? ", and a comma is the decimal mark" : ", and a point is the decimal mark")});
    std::ranges::move(headerNotices(layout, plan.file), std::back_inserter(plan.notices));
    plan.used.set("separator", separator);
    plan.used.set("decimal", layout.decimalMark == ',' ? "comma" : "point");
    plan.used.set("names_line", static_cast<double>(layout.header.namesLine));
    plan.used.set("units_line", static_cast<double>(layout.header.unitsLine));
    plan.used.set("data_line", static_cast<double>(layout.rows.front().line));
    planColumns(sampleColumns(layout, plan), layout.decimalMark, {plan.file, layout.header.namesLine},
                layout.header.namesLine > 0, plan);

    // If rows vary in length anyway, a short last row does not mean an unfinished line.
    const std::size_t full = std::min(layout.width, plan.writtenColumns);
    const auto isShort = [&](const CellSplitter::Row& row) { return row.width < full; };
    const bool ragged =
        10 * std::count_if(layout.rows.begin(), layout.rows.end() - 1, isShort) > std::ssize(layout.rows) + 10;
    RowFormat format{layout.separator, ragged ? 0 : (layout.rows.size() == 1 ? plan.writtenColumns : full),
                     std::min(layout.rows.front().width, plan.writtenColumns), LaterHeaders(layout)};
    return {std::make_shared<DelimitedParser>(std::move(format)), layout.rows.front().begin, layout.rows.front().line,
            layout.header.namesLine > 0};
}

} // namespace shakedown
