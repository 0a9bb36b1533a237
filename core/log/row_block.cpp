#include "core/log/row_block.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/log/cells.h"

#include <algorithm>
#include <cmath>

namespace shakedown {

RowBlock::RowBlock(const LogPlan& plan) : m_plan(plan), m_columns(plan.columns), m_values(plan.columns.size()) {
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
        if (!m_plan.clock.staysChannel)
            return;
    }
    std::string decoded;
    if (!std::ranges::all_of(text, isAscii))
        text = decoded = fromUtf8OrWindows(text);
    const ColumnPlan& plan = m_columns[column];
    const Cell cell = plan.kind == ColumnPlan::Kind::Text ? Cell{Cell::Kind::Text} : readCell(text, plan.decimalMark);
    m_values[column][m_rows] = cell.value;
    if (cell.kind == Cell::Kind::Text)
        m_odd.push_back({OddCell::Kind::Text, column, m_rows, std::string(text)});
    else if (cell.kind == Cell::Kind::NonFinite)
        m_odd.push_back({OddCell::Kind::NonFinite, column, m_rows, std::string(text)});
    else if (cell.kind == Cell::Kind::Switch && plan.kind == ColumnPlan::Kind::Unknown)
        m_odd.push_back({OddCell::Kind::Switch, column, m_rows, std::string(text)});
}

void RowBlock::endRow() {
    std::optional<Stamp>& stamp = m_stamps[m_rows];
    const int line = m_lines[m_rows];
    if (!m_badTime.empty()) {
        noteFault(LineFault::NotData, line, m_badTime);
        return dropRow();
    }
    if (stamp) {
        *stamp += m_day;
        ++m_rows;
        return;
    }
    const bool hasNumber =
        std::ranges::any_of(m_values, [&](const Numbers& values) { return !std::isnan(values[m_rows]); });
    bool hasState = false;
    const OddCell* stray = nullptr;
    for (auto cell = m_odd.rbegin(); cell != m_odd.rend() && cell->row == m_rows; ++cell) {
        const bool misplaced =
            cell->kind == OddCell::Kind::Text && m_columns[cell->column].kind == ColumnPlan::Kind::Number;
        stray = misplaced ? &*cell : stray;
        hasState |= !misplaced;
    }
    if (!hasNumber && stray)
        noteFault(LineFault::NotData, line, stray->text);
    if (!hasNumber && (stray || !hasState))
        return dropRow();
    if (m_timeColumn != std::string::npos)
        noteFault(LineFault::NoTime, line);
    ++m_rows;
}

void RowBlock::dropRow() {
    for (Numbers& values : m_values)
        values[m_rows] = missing;
    while (!m_odd.empty() && m_odd.back().row == m_rows)
        m_odd.pop_back();
}

void RowBlock::noteFault(LineFault kind, int line, std::string_view text) {
    constexpr std::size_t quotedBytes = 60;
    const bool isFirst = std::ranges::find(m_faults, kind, &Fault::kind) == m_faults.end();
    m_faults.push_back({kind, line, isFirst ? fromUtf8OrWindows(text.substr(0, quotedBytes)) : ""});
}

} // namespace shakedown
