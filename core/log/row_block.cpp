#include "core/log/row_block.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/log/cells.h"

#include <algorithm>
#include <cmath>

namespace shakedown {

namespace {

constexpr int marksToSettle = 16; // Cells per column and block that are kept as evidence of the decimal mark.

/// Whether `cell` labels a summary row, such as `Total`, that a spreadsheet adds under the data.
bool isSummaryLabel(std::string_view cell) {
    const Texts words = wordsOfName(cell);
    const Texts labels{"total", "totals", "subtotal", "sum",        "summary", "count",   "mean", "average",
                       "avg",   "median", "min",      "minimum",    "max",     "maximum", "std",  "stddev",
                       "stdev", "summe",  "gesamt",   "mittelwert", "moyenne", "somme"};
    return std::ranges::find_first_of(words, labels) != words.end();
}

} // namespace

std::string newUnitText(const std::string& column, const std::string& before, const std::string& after) {
    return "the unit of " + inQuotes(column) + " changes here from " + inQuotes(before) + " to " + inQuotes(after) +
           ", and nothing is converted; write one unit throughout, or split the file at this line";
}

RowBlock::RowBlock(const LogPlan& plan)
    : m_plan(plan), m_columns(plan.columns), m_values(plan.columns.size()), m_markedCounts(plan.columns.size()) {
    for (std::size_t column = 0; column < m_columns.size(); ++column)
        m_columnByKey.emplace(m_columns[column].key, column);
    const auto indexOf = [&](const std::string& key) {
        return key.empty() ? std::string::npos : m_columnByKey.at(key);
    };
    m_timeColumn = indexOf(plan.clock.key);
    m_dateColumn = indexOf(plan.clock.dateKey);
}

void RowBlock::clear() {
    for (Numbers& values : m_values)
        std::fill_n(values.begin(), m_rows, missing);
    m_odd.clear();
    m_marked.clear();
    std::ranges::fill(m_markedCounts, 0);
    m_faults.clear();
    m_rows = 0;
    m_lineCount = 0;
}

void RowBlock::reserve(std::size_t rows, std::size_t columns) {
    if (columns > limits::logColumns)
        throw InputError({m_plan.file}, "there are more than " + std::to_string(limits::logColumns) +
                                            " columns, which is the limit; keys may be holding data, such as ids");
    if (rows * columns > limits::logValues / 8)
        throw InputError({m_plan.file}, "most cells are empty, and there are too many to hold; log fewer columns");
    m_values.resize(columns);
    m_markedCounts.resize(columns);
    for (Numbers& values : m_values)
        values.resize(rows, missing);
    m_lines.resize(rows);
    m_stamps.resize(rows);
}

void RowBlock::beginRow(int line) {
    if (m_rows == m_lines.size())
        reserve(m_rows * 2 + 16, m_columns.size());
    m_lines[m_rows] = line;
    m_stamps[m_rows].reset();
    m_day = 0;
    m_badTime.clear();
}

std::size_t RowBlock::columnFor(const std::string& key) {
    const auto [entry, isNew] = m_columnByKey.try_emplace(key, m_columns.size());
    if (isNew) {
        m_columns.push_back(m_plan.lateColumn(key));
        reserve(m_lines.size(), m_columns.size());
    }
    return entry->second;
}

bool RowBlock::isPlain(std::size_t column) const {
    return m_columns[column].kind != ColumnPlan::Kind::Text && !holdsTime(column) && m_columns[column].parts == 0;
}

bool RowBlock::awaitsMark(std::size_t column) const {
    return m_markedCounts[column] < marksToSettle && m_columns[column].marks.isEmpty();
}

double RowBlock::numberAt(std::size_t column, std::size_t row) const {
    const Clock& clock = m_plan.clock;
    if (column != m_timeColumn)
        return m_values[column][row];
    return m_stamps[row] ? static_cast<double>(*m_stamps[row]) / clock.unitFactor /
                               static_cast<double>(powerOfTen(std::max(clock.exponent + clock.unitExponent, 0)))
                         : missing;
}

void RowBlock::noteMark(std::size_t column, std::string_view text) {
    const char mark = m_columns[column].decimalMark == ',' ? ',' : '.';
    const bool hasOtherMark = text.find(mark == ',' ? '.' : ',') != std::string_view::npos;
    const bool isNews = awaitsMark(column)
                            ? hasOtherMark || text.find(mark) != std::string_view::npos
                            : hasOtherMark && m_markedCounts[column] < 2 * marksToSettle && !cellNumber(text, mark);
    if (!isNews)
        return;
    ++m_markedCounts[column];
    m_marked.push_back({column, m_rows, std::string(text)});
}

void RowBlock::setTime(std::size_t column, std::string_view text) {
    const auto stamp = column == m_timeColumn ? m_plan.clock.stampOf(text) : m_plan.clock.dayOf(text);
    if (stamp && column == m_dateColumn)
        m_day = *stamp;
    else if (stamp)
        m_stamps[m_rows] = stamp;
    else if (const Cell::Kind kind = readCell(text, 0).kind; kind == Cell::Kind::NonFinite)
        noteFault(LineFault::NonFiniteTime, m_lines[m_rows], text);
    else if (kind != Cell::Kind::Blank)
        m_badTime = text;
}

void RowBlock::setParts(const ColumnPlan& vector, std::string_view text) {
    const Texts parts = vectorParts(text);
    if (parts.size() != vector.parts)
        return setCell(vector.firstPart, text);
    for (std::size_t part = 0; part < parts.size(); ++part)
        setCell(vector.firstPart + part, parts[part]);
}

void RowBlock::setCell(std::size_t column, std::string_view text) {
    if (text.empty())
        return;
    if (m_columns[column].parts > 0)
        return setParts(m_columns[column], text);
    if (const std::string& suffix = m_columns[column].suffix; !suffix.empty() && suffixOf(text) == suffix)
        text = trimmed(text.substr(0, text.size() - suffix.size()));
    if (holdsTime(column)) {
        setTime(column, text);
        const bool isNumber = column == m_timeColumn && m_plan.clock.form == Clock::Form::Number && m_stamps[m_rows];
        if (!m_plan.clock.staysChannel)
            return isNumber && m_columns[column].marks.mark() == 0 ? noteMark(column, text) : void();
    }

    const ColumnPlan& plan = m_columns[column];
    Cell cell = plan.kind == ColumnPlan::Kind::Text ? Cell{Cell::Kind::Text} : readCell(text, plan.decimalMark);
    std::string_view unit =
        cell.kind == Cell::Kind::Number && text.ends_with('%') && plan.heading.unit != "%" ? "%" : "";
    if (cell.kind == Cell::Kind::Text && plan.kind == ColumnPlan::Kind::Number && !suffixOf(text).empty()) {
        unit = suffixOf(text);
        text = trimmed(text.substr(0, text.size() - unit.size()));
        cell = readCell(text, plan.decimalMark);
    }
    if (!unit.empty() && unit != "f")
        m_odd.push_back({OddCell::Kind::Unit, column, m_rows, std::string(unit)});
    if (cell.kind == Cell::Kind::Number)
        noteMark(column, text);
    m_values[column][m_rows] = cell.value;
    if (cell.kind == Cell::Kind::Text)
        m_odd.push_back({OddCell::Kind::Text, column, m_rows, std::string(text)});
    else if (cell.kind == Cell::Kind::NonFinite)
        m_odd.push_back({OddCell::Kind::NonFinite, column, m_rows, std::string(text)});
    else if (cell.kind == Cell::Kind::Switch && plan.kind == ColumnPlan::Kind::Unknown)
        m_odd.push_back({OddCell::Kind::Switch, column, m_rows, std::string(text)});
}

const RowBlock::OddCell* RowBlock::strayInRow() const {
    const OddCell* stray = nullptr;
    for (auto cell = m_odd.rbegin(); cell != m_odd.rend() && cell->row == m_rows; ++cell)
        if (cell->kind == OddCell::Kind::Text && m_columns[cell->column].kind == ColumnPlan::Kind::Number)
            stray = &*cell;
    return stray;
}

bool RowBlock::isRowReadable() const {
    if (!m_badTime.empty())
        return false;
    if (m_stamps[m_rows] ||
        std::ranges::any_of(m_values, [&](const Numbers& values) { return !std::isnan(values[m_rows]); }))
        return true;
    return !strayInRow() && !m_odd.empty() && m_odd.back().row == m_rows;
}

bool RowBlock::rowHoldsData(std::string_view written) const {
    if (m_stamps[m_rows] || looksLikeRow(written))
        return true;
    if (isSummaryLabel(m_badTime))
        return false;
    std::size_t expected = 0;
    std::size_t found = 0;
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        expected += isPlain(column) && m_columns[column].kind != ColumnPlan::Kind::Unknown ? 1 : 0;
        found += std::isnan(m_values[column][m_rows]) ? 0 : 1;
    }
    const bool hasState = !strayInRow() && !m_odd.empty() && m_odd.back().row == m_rows;
    const bool nearlyHasTime = !m_badTime.empty() && isDigit(m_badTime.front());
    return (found > 0 && 2 * found >= expected) || (nearlyHasTime && (found > 0 || hasState));
}

void RowBlock::rejectRow(LineFault kind, std::string_view written) {
    const OddCell* stray = strayInRow();
    const std::string_view culprit = m_badTime.empty() && stray ? std::string_view(stray->text) : m_badTime;
    if (m_plan.clock.fitsOtherOrder(m_badTime))
        noteFault(LineFault::OtherDateOrder, m_lines[m_rows], m_badTime);
    else if (rowHoldsData(written))
        noteFault(kind, m_lines[m_rows], kind == LineFault::Unreadable && !culprit.empty() ? culprit : written);
    else if (!culprit.empty() || kind != LineFault::Unreadable) // Blank rows are not reported.
        noteFault(LineFault::NotData, m_lines[m_rows], culprit.empty() ? written : culprit);
    dropRow();
}

void RowBlock::endRow(std::string_view written) {
    if (!isRowReadable())
        return rejectRow(LineFault::Unreadable, written);
    if (std::optional<Stamp>& stamp = m_stamps[m_rows])
        *stamp += m_day;
    else if (m_timeColumn != std::string::npos)
        noteFault(LineFault::NoTime, m_lines[m_rows]);
    ++m_rows;
}

void RowBlock::dropRow() {
    for (Numbers& values : m_values)
        values[m_rows] = missing;
    while (!m_odd.empty() && m_odd.back().row == m_rows)
        m_odd.pop_back();
    while (!m_marked.empty() && m_marked.back().row == m_rows)
        m_marked.pop_back();
}

void RowBlock::noteFault(LineFault kind, int line, std::string_view text) {
    const std::size_t quotedBytes = kind == LineFault::NewUnits ? text.size() : 60;
    const bool isFirst = std::ranges::find(m_faults, kind, &Fault::kind) == m_faults.end();
    m_faults.push_back({kind, line, m_rows, isFirst ? validUtf8(text.substr(0, quotedBytes)) : ""});
}

} // namespace shakedown
