#include "core/log/decimal_marks.h"

#include "core/base/text.h"

#include <cmath>

namespace shakedown {

void DecimalMarks::add(const RowBlock& block, int firstLine) {
    std::vector<Column*> columns;
    for (const ColumnPlan& plan : block.columns())
        columns.push_back(
            &m_columns.try_emplace(plan.key, plan.heading.name, plan.decimalMark, plan.marks).first->second);

    std::vector<std::size_t> rowAfterMark(columns.size(), SIZE_MAX);
    for (const auto& [index, row, text] : block.markedCells()) {
        Column& column = *columns[index];
        const double before = row == 0 ? column.lastNumber : block.numberAt(index, row - 1);
        if (std::exchange(rowAfterMark[index], row + 1) != row && before == std::floor(before))
            column.evidence.addNeighbours(text, before);
        MarkEvidence own;
        own.add(text);
        column.evidence.add(own);
        if (column.conflictLine == 0 && own.mark() != 0 && column.evidence.point > 0 && column.evidence.comma > 0) {
            column.conflictLine = firstLine + block.lineOf(row);
            column.conflict = text;
        }
    }
    for (std::size_t index = 0; index < columns.size(); ++index)
        columns[index]->lastNumber = block.numberAt(index, block.rows() - 1);
}

std::map<std::string, char> DecimalMarks::corrections(char markOfFile) const {
    MarkEvidence ofAll;
    for (const auto& [key, column] : m_columns)
        ofAll.add(column.evidence);
    std::map<std::string, char> marks;
    for (const auto& [key, column] : m_columns) {
        const char right = column.evidence.markOr(ofAll.markOr(markOfFile));
        // A column with no known mark reads both a single point and a single comma as a decimal mark.
        if ((column.evidence.eitherPoint > 0 && (right == ',') != (column.used == ',')) ||
            (column.evidence.eitherComma > 0 && (right == '.') != (column.used == '.')))
            marks[key] = right;
    }
    return marks;
}

void DecimalMarks::requireOneEach(const std::string& file) const {
    for (const auto& [key, column] : m_columns)
        if (column.conflictLine > 0)
            throw InputError({file, column.conflictLine},
                             "the decimal mark of " + inQuotes(column.conflict) + " differs from other rows of " +
                                 inQuotes(column.name) +
                                 "; write one mark throughout or, to say what 1.050 would mean, " +
                                 toOverrule("decimal", "point"));
}

} // namespace shakedown
