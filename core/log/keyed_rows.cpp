#include "core/log/keyed_rows.h"

#include "core/base/text.h"

namespace shakedown {

void KeyedSample::add(const std::string& key, std::string_view text) {
    const auto [entry, isNew] = m_columnByKey.try_emplace(key, m_columns.size());
    if (isNew)
        m_columns.push_back({key, headingOf(key)});
    m_columns[entry->second].cells.emplace_back(trimmed(text));
}

void KeyedSample::plan(bool named, LogPlan& plan) const {
    if (m_columns.empty())
        throw InputError({plan.file, 1}, "there are no rows of values here; a log in JSON is an array of objects or of "
                                         "arrays, an object of columns, or an object on each line");
    if (!named)
        plan.notices.push_back({{plan.file}, "the values have no names, so they are called column_1 and so on"});
    // A key that few rows have, such as a start time in a first line of metadata, cannot be the time column.
    std::vector<SampleColumn> columns = m_columns;
    std::size_t most = 0;
    for (const SampleColumn& column : columns)
        most = std::max(most, column.cells.size());
    for (SampleColumn& column : columns)
        column.mayBeTime = 2 * column.cells.size() >= most;
    planColumns(columns, '.', {plan.file}, named, plan);
}

void KeyedFiller::set(const std::string& key, std::string_view text) {
    const std::vector<ColumnPlan>& columns = m_block.columns();
    const std::size_t column = m_next < columns.size() && columns[m_next].key == key ? m_next : m_block.columnFor(key);
    m_next = column + 1 == columns.size() ? 0 : column + 1;
    if (const auto number = m_block.isPlain(column) ? parseNumber(text) : std::nullopt)
        m_block.setNumber(column, *number);
    else
        m_block.setCell(column, trimmed(text));
}

} // namespace shakedown
