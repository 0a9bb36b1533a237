#include "core/road/road_table.h"

#include "core/base/text.h"
#include "core/log/cells.h"

#include <algorithm>

namespace shakedown {

RoadTable::RoadTable(std::string_view text, std::string file, std::vector<Diagnostic>& notices)
    : m_file(std::move(file)), m_layout(findLayout(text, {}, text.size())) {
    if (m_layout.rows.empty() || m_layout.width < 2)
        throw InputError({m_file, 1}, "no row holds two numbers; separate columns with commas, semicolons or tabs");
    if (m_layout.separator != ',')
        notices.push_back({{m_file}, "columns are separated by " + separatorName(m_layout.separator) + "s"});
    if (m_layout.decimalMark == ',')
        notices.push_back({{m_file}, "a comma is the decimal mark"});
    std::ranges::move(headerNotices(m_layout, m_file), std::back_inserter(notices));
    for (Heading& heading : m_layout.header.headings)
        heading = {lowered(heading.name), lowered(heading.unit)};
}

double RoadTable::number(const Row& row, std::size_t column) const {
    if (column >= row.cells.size())
        return missing;
    const std::string& cell = row.cells[column];
    const bool comma = m_layout.decimalMark == ',';
    if (const auto number = cellNumber(cell, comma ? ',' : '.'))
        return *number;
    if (readCell(cell, 0).kind == Cell::Kind::Blank || lowered(cell) == "nan")
        return missing;
    const std::string name =
        column < headings().size() ? inQuotes(headings()[column].name) : std::to_string(column + 1);
    throw InputError({m_file, row.line}, inQuotes(cell) + " in column " + name + " is not a number with a decimal " +
                                             (comma ? "comma" : "point") + "; fix it or remove the row");
}

} // namespace shakedown
