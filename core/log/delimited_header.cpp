#include "core/log/delimited_header.h"

#include "core/base/text.h"
#include "core/log/cells.h"
#include "core/log/clock.h"

#include <algorithm>
#include <set>

namespace shakedown {
namespace {

using HeaderRow = CellSplitter::Row;
using HeaderRows = std::vector<const HeaderRow*>;

bool isTypeName(std::string_view cell) {
    const std::string word = lowered(cell.substr(0, cell.find_first_of("0123456789")));
    return std::ranges::count(Texts{"float", "double", "int", "uint", "long", "bool", "boolean", "string", "str",
                                    "integer", "number", "f", "i", "u"},
                              word) > 0 &&
           cell.size() > 1;
}

/// How much a row looks like the names of `width` columns.
double namesScore(const HeaderRow& row, std::size_t width) {
    const Texts cells = headerCells(row, width);
    std::set<std::string> distinct;
    double names = 0;
    for (const std::string& cell : cells)
        if (!cell.empty() && distinct.insert(cell).second && readCell(cell, 0).kind == Cell::Kind::Text &&
            !isTypeName(cell))
            names += looksLikeUnit(cell) ? 0.4 : (cell.find_first_of(":=") == std::string::npos ? 1 : 0.6);
    const bool namesTime =
        std::ranges::any_of(cells, [](const std::string& cell) { return isTimeName(headingOf(cell).name); });
    return names / static_cast<double>(std::max(width, cells.size())) + (namesTime ? 0.35 : 0) +
           (cells.size() == width ? 0.3 : 0);
}

/// The rows just above the data that are about as wide as the data, top first. `comments` selects comment rows, which
/// are only a fallback, or else ordinary rows.
HeaderRows headerBlock(std::span<const HeaderRow> above, std::size_t width, bool comments) {
    constexpr std::size_t mostRows = 6;
    HeaderRows block;
    bool hasNames = false;
    for (auto row = above.rbegin(); row != above.rend() && block.size() < mostRows; ++row) {
        const std::size_t cells = headerCells(*row, width).size();
        const bool wide = comments ? cells == width : std::max(cells, row->width) >= std::min<std::size_t>(width, 2);
        if (cells > 0 && wide && isCommentRow(*row) == comments) {
            block.insert(block.begin(), &*row);
            hasNames |= !isUnitsRow(*row, width);
        } else if (hasNames && !isCommentRow(*row)) {
            break;
        }
    }
    return block;
}

bool hasRepeats(const Texts& cells) {
    const std::set<std::string> distinct(cells.begin(), cells.end());
    return distinct.size() < cells.size();
}

/// Prefixes names with their groups, as for `pos,,,vel,,` over `x,y,z,x,y,z`. A group covers the blank cells after it.
Texts underGroups(Texts groups, Texts names) {
    names.resize(std::max(names.size(), groups.size()));
    groups.resize(names.size());
    std::string group;
    for (std::size_t column = 0; column < names.size(); ++column) {
        group = groups[column].empty() ? group : groups[column];
        if (!group.empty())
            names[column] = names[column].empty() ? group : group + "." + names[column];
    }
    return names;
}

const HeaderRow* rowOnLine(std::span<const HeaderRow> rows, double line) {
    const auto found = std::ranges::find(rows, static_cast<int>(line), &HeaderRow::line);
    return found == rows.end() ? nullptr : &*found;
}

/// Names that repeat, or leave blanks, are completed by the row above or below, if that tells them apart.
Texts completedNames(const HeaderRow& names, HeaderRows& others, std::size_t width, std::vector<int>& usedLines) {
    Texts cells = headerCells(names, width);
    for (const HeaderRow* other : others) {
        const Texts more = headerCells(*other, width);
        Texts both = other->line < names.line ? underGroups(more, cells) : underGroups(cells, more);
        const bool wanting = hasRepeats(cells) || std::ranges::count(cells, "") > 0 || cells.size() < more.size();
        const bool groups = other->line < names.line && hasRepeats(more) && std::ranges::count(more, "") == 0;
        if (std::abs(other->line - names.line) == 1 && (wanting || groups) && !hasRepeats(both) && more.size() > 1) {
            usedLines.push_back(other->line);
            std::erase(others, other);
            return both;
        }
    }
    return cells;
}

/// The row most likely to hold the column names; null if there is none.
const HeaderRow* likeliestNames(std::span<const HeaderRow> above, const HeaderRows& block, std::size_t width) {
    const auto score = [&](const HeaderRow* row) { return namesScore(*row, width); };
    const auto bestOf = [&](const HeaderRows& rows) -> const HeaderRow* {
        const HeaderRow* best = nullptr;
        for (const HeaderRow* row : rows) // On a tie, take the lower row, unless both name the time.
            if (!best || score(row) > score(best) + (score(best) > 1.5 ? 0.01 : -0.01))
                best = row;
        return best;
    };
    const HeaderRow* names = bestOf(block);
    const HeaderRows comments = headerBlock(above, width, true);
    if (const HeaderRow* remark = bestOf(comments); remark && (!names || score(remark) > score(names) + 0.5))
        names = remark;
    return names;
}

/// Takes the columns' descriptions from `row`, a header row under the names.
void addMeanings(const HeaderRow& row, DelimitedHeader& header) {
    header.furtherLines.push_back(row.line);
    for (std::size_t column = 0; column < std::min(row.cells.size(), header.headings.size()); ++column)
        if (Heading& heading = header.headings[column]; heading.meaning.empty() && row.cells[column] != heading.name)
            heading.meaning = onOneLine(row.cells[column]);
}

} // namespace

bool isCommentCell(std::string_view firstCell) {
    return (firstCell.starts_with('#') && readCell(firstCell, 0).kind == Cell::Kind::Text) ||
           firstCell.starts_with("//") || firstCell.starts_with("% ") || firstCell.starts_with("```");
}

Texts headerCells(const CellSplitter::Row& row, std::size_t width) {
    Texts cells = row.cells;
    if (cells.empty() || (!isCommentRow(row) && !cells.front().starts_with('%')))
        return cells;
    const std::string rest(
        trimmed(cells.front().substr(std::min(cells.front().find_first_not_of("#/%"), cells.front().size()))));
    if (!rest.empty())
        cells.front() = rest;
    else if (cells.size() > width)
        cells.erase(cells.begin());
    return cells;
}

bool isUnitsRow(const CellSplitter::Row& row, std::size_t width) {
    const Texts cells = headerCells(row, width);
    const auto units = std::ranges::count_if(cells, looksLikeUnit);
    const auto isLong = [](const std::string& cell) { return characterCount(cell) > 14; };
    return units > 0 && 3 * units >= std::ssize(cells) - std::ranges::count(cells, "") &&
           std::ranges::count_if(cells, isLong) < units;
}

bool isCommentRow(const CellSplitter::Row& row) {
    return !row.cells.empty() && !row.hashIsData && isCommentCell(row.cells.front());
}

DelimitedHeader findHeader(std::span<const CellSplitter::Row> above, std::size_t width, const LogOptions& chosen) {
    HeaderRows block = headerBlock(above, width, false);
    const HeaderRow* names = likeliestNames(above, block, width);
    if (const auto line = chosen.number("names_line"))
        names = rowOnLine(above, *line);
    if (!names)
        return {};
    std::erase(block, names);

    HeaderRows below;
    for (const HeaderRow& row : above)
        if (row.line > names->line && !row.cells.empty())
            below.push_back(&row);
    const auto found = std::ranges::find_if(below, [&](const HeaderRow* row) {
        return isUnitsRow(*row, width) && row->cells != names->cells &&
               (!isCommentRow(*row) || headerCells(*row, width).size() == width);
    });
    const auto line = chosen.number("units_line");
    const HeaderRow* units = line ? rowOnLine(above, *line) : (found == below.end() ? nullptr : *found);
    std::erase(block, units);

    DelimitedHeader header{
        .namesLine = names->line, .unitsLine = units ? units->line : 0, .isComment = isCommentRow(*names)};
    header.headings = headingsOf(completedNames(*names, block, width, header.furtherLines));
    const Texts unitCells = units ? headerCells(*units, width) : Texts{};
    for (std::size_t column = 0; column < std::min(unitCells.size(), header.headings.size()); ++column)
        if (const std::string unit = bareUnit(unitCells[column]); !unit.empty())
            header.headings[column].unit = unit;
    for (const HeaderRow* row : block)
        if (row->line > names->line)
            addMeanings(*row, header);
    return header;
}

} // namespace shakedown
