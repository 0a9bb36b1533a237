#include "core/log/later_header.h"

#include "core/base/text.h"
#include "core/log/cells.h"

#include <algorithm>

namespace shakedown {
namespace {

std::size_t sharedNames(const std::vector<Heading>& a, const std::vector<Heading>& b) {
    return std::ranges::count_if(a, [&](const Heading& heading) {
        return !heading.name.empty() && std::ranges::count(b, heading.name, &Heading::name) > 0;
    });
}

/// Whether `cells` hold no values, and at least half of them are names in `headings`.
bool resemblesHeader(const Texts& cells, const std::vector<Heading>& headings) {
    const std::size_t shared = sharedNames(headingsOf(cells), headings);
    return shared > 0 && 2 * shared >= cells.size() && cells.size() >= std::min<std::size_t>(headings.size(), 2) &&
           std::ranges::none_of(cells, holdsValue);
}

} // namespace

LaterHeaders::LaterHeaders(const DelimitedLayout& layout)
    : m_header(layout.header), m_isPartedBySpaces(layout.separator == ' ') {
    for (const CellSplitter::Row& row : layout.above)
        if (!row.cells.empty())
            m_above.push_back(row.cells);
}

std::optional<LaterHeaders::Verdict> LaterHeaders::judgeUnits(const Texts& units) const {
    for (std::size_t column = 0; column < std::min(units.size(), m_header.headings.size()); ++column)
        if (const Heading& ours = m_header.headings[column];
            !ours.unit.empty() && !units[column].empty() && !isSameUnit(ours.unit, units[column]))
            return Verdict{LineFault::NewUnits, newUnitText(ours.name, ours.unit, units[column])};
    return Verdict{LineFault::NotData};
}

std::optional<LaterHeaders::Verdict> LaterHeaders::judge(Texts cells) const {
    if (cells.empty())
        return std::nullopt;
    if (std::ranges::count(m_above, cells) > 0)
        return Verdict{LineFault::NotData};
    const bool repeatsLabel =
        !holdsValue(cells.front()) && !cells.front().empty() &&
        std::ranges::count(m_above, cells.front(), [](const Texts& row) { return row.front(); }) > 0;
    cells = headerCells({.cells = std::move(cells)}, m_header.headings.size());
    const std::vector<Heading> headings = headingsOf(cells);
    Texts units;
    if (std::ranges::equal(headings, m_header.headings, {}, &Heading::name, &Heading::name)) {
        std::ranges::transform(headings, std::back_inserter(units), &Heading::unit);
        return judgeUnits(units);
    }
    const bool isFullOfWords =
        cells.size() == m_header.headings.size() && cells.size() > 1 && std::ranges::none_of(cells, holdsValue);
    if (isFullOfWords && m_header.unitsLine > 0 && isUnitsRow({.cells = cells}, cells.size())) {
        std::ranges::transform(cells, std::back_inserter(units), bareUnit);
        return judgeUnits(units);
    }
    const bool namesTime = std::ranges::any_of(headings, isTimeName, &Heading::name);
    if (resemblesHeader(cells, m_header.headings) || (isFullOfWords && namesTime && !m_isPartedBySpaces))
        return Verdict{LineFault::NewColumns};
    return repeatsLabel ? std::optional(Verdict{LineFault::NotData}) : std::nullopt;
}

void refuseRowsAboveHeader(std::string_view sample, const DelimitedLayout& layout, const LogPlan& plan) {
    constexpr int mostInPreamble = 3; // Rows of numbers allowed in a preamble, such as calibration data.
    if (plan.chosen.number("names_line") || plan.chosen.number("data_line"))
        return;
    const auto names = std::ranges::find(layout.above, layout.header.namesLine, &CellSplitter::Row::line);
    const Texts ours = names == layout.above.end() ? Texts() : names->cells;
    const CellSplitter::Row* header = nullptr;
    int firstRow = 0;
    int rows = 0;
    for (const CellSplitter::Row& row : layout.above) {
        const std::string_view line = sample.substr(row.begin, sample.find_first_of("\r\n", row.begin) - row.begin);
        if (row.line != layout.header.namesLine && looksLikeRow(line)) {
            firstRow = rows++ == 0 ? row.line : firstRow;
        } else if (std::ranges::any_of(row.cells, holdsValue) ||
                   !(resemblesHeader(row.cells, headingsOf(ours)) || resemblesHeader(ours, headingsOf(row.cells)))) {
            continue;
        } else if (header && firstRow > header->line) {
            DelimitedLayout earlier{layout.separator, 0, {headingsOf(header->cells)}};
            const auto verdict = LaterHeaders(earlier).judge(row.cells);
            throw InputError({plan.file, row.line},
                             verdict && verdict->fault == LineFault::NewUnits ? verdict->text : newColumnsText);
        } else {
            header = &row;
        }
    }
    if (rows > mostInPreamble)
        throw InputError({plan.file, layout.rows.front().line},
                         "the rows from here on have a different layout from the " + counted(rows, "row") +
                             " from line " + std::to_string(firstRow) +
                             "; split the file here or, to skip the earlier rows, " +
                             toOverrule("data_line", std::to_string(layout.rows.front().line)));
}

} // namespace shakedown
