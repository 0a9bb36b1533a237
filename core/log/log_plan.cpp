#include "core/log/log_plan.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/log/cells.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace shakedown {
namespace {

/// A column is text if it is mostly words, or a few whole numbers mixed with words, like the gears `R N 1 2 3`. A
/// single stray word is a fault instead.
ColumnPlan::Kind columnKindOf(const Texts& cells, char decimalMark) {
    using enum Cell::Kind;

    std::map<Cell::Kind, std::size_t> counts;
    std::set<std::string_view> levels;
    bool whole = true;
    for (const std::string& text : cells) {
        const Cell cell = readCell(text, decimalMark);
        ++counts[cell.kind];
        whole &= cell.kind != Number || cell.value == std::floor(cell.value);
        if (levels.size() <= fewLevels)
            levels.insert(text);
    }
    const std::size_t numbers = counts[Number] + counts[NonFinite];
    if (counts[Text] > numbers ||
        (counts[Text] >= 3 && whole && 2 * levels.size() <= cells.size() && levels.size() <= fewLevels))
        return ColumnPlan::Kind::Text;
    if (numbers > 0)
        return ColumnPlan::Kind::Number;
    return counts[Switch] > 0 ? ColumnPlan::Kind::Switch : ColumnPlan::Kind::Unknown;
}

/// The result that `of` gives for at least 90% of the non-blank cells; otherwise a default-constructed result.
template <class Of>
auto usualIn(const Texts& cells, Of of) {
    using Result = decltype(of(std::string()));
    std::map<Result, std::size_t> counts;
    std::size_t filled = 0;
    for (const std::string& cell : cells)
        if (!cell.empty()) {
            ++counts[of(cell)];
            ++filled;
        }
    const auto usual = std::ranges::find_if(counts, [&](const auto& entry) { return 10 * entry.second >= 9 * filled; });
    return usual == counts.end() ? Result() : usual->first;
}

/// Returns the suffix that nearly every cell has, and makes it the column's unit. Removes units from the cells of a
/// numeric column.
std::string takeSuffix(SampleColumn& column) {
    std::string suffix = usualIn(column.cells, [](const std::string& cell) { return std::string(suffixOf(cell)); });
    // A number followed directly by one letter, such as `3a`, may be a name.
    const bool holdsQuantities = usualIn(column.cells, [](const std::string& cell) {
        const std::string_view unit = suffixOf(cell);
        return unit.empty() ? readCell(cell, 0).kind == Cell::Kind::Number
                            : unit.size() > 1 || unit == "f" || cell.find(' ') != std::string::npos;
    });
    for (std::string& cell : column.cells)
        if (holdsQuantities || !suffix.empty())
            cell = std::string(trimmed(cell.substr(0, cell.size() - suffixOf(cell).size())));
    if (column.heading.unit.empty() && suffix != "f")
        column.heading.unit = suffix;
    return suffix;
}

void addVectorParts(std::size_t vector, std::size_t parts, LogPlan& plan) {
    plan.columns[vector].parts = parts;
    plan.columns[vector].firstPart = plan.columns.size();
    for (const char axis : std::string_view("xyzw").substr(0, parts)) {
        ColumnPlan part{plan.columns[vector].key + "\n" + axis, plan.columns[vector].heading, ColumnPlan::Kind::Number};
        part.heading.name += std::string(".") + axis;
        plan.columns.push_back(std::move(part));
    }
}

MarkEvidence marksIn(const Texts& cells) {
    MarkEvidence evidence;
    const auto hasMark = [&](std::size_t i) { return cells[i].find_first_of(".,") != std::string::npos; };
    for (std::size_t i = 0; i < cells.size(); ++i) {
        evidence.add(cells[i]);
        if (i > 0 && hasMark(i) != hasMark(i - 1))
            evidence.addNeighbours(cells[hasMark(i) ? i : i - 1],
                                   parseNumber(cells[hasMark(i) ? i - 1 : i]).value_or(missing));
    }
    return evidence;
}

char markOfColumn(const ColumnPlan& column, LogPlan& plan) {
    if (plan.chosen.text("decimal"))
        return plan.decimalMark;
    const auto proven = plan.provenMarks.find(column.key);
    const bool isProven = proven != plan.provenMarks.end();
    const char mark = isProven ? proven->second : column.marks.markOr(plan.decimalMark);
    if (isProven || (column.marks.mark() == 0 && mark != plan.decimalMark))
        plan.notices.push_back({{plan.file},
                                "in " + inQuotes(column.heading.name) + (mark == '.' ? " a comma" : " a point") +
                                    " is read as a thousands separator, based on the column's other values"});
    return mark;
}

void overruleKind(ColumnPlan& column, const LogOptions& chosen) {
    if (chosen.lists("text", column.heading.name))
        column.kind = ColumnPlan::Kind::Text;
    else if (chosen.lists("numbers", column.heading.name))
        column.kind = ColumnPlan::Kind::Number;
}

} // namespace

ColumnPlan LogPlan::lateColumn(const std::string& key) const {
    ColumnPlan column{key, headingOf(key)};
    overruleKind(column, chosen);
    return column;
}

void planColumns(std::vector<SampleColumn> sample, char decimalMark, const SourceLocation& header, bool named,
                 LogPlan& plan) {
    if (sample.size() > limits::logColumns)
        throw InputError(header, "there are more than " + std::to_string(limits::logColumns) +
                                     " columns, which is the limit; leave some out");
    plan.decimalMark = decimalMark;
    Texts suffixes;
    for (SampleColumn& column : sample)
        suffixes.push_back(plan.chosen.lists("text", column.heading.name) ? "" : takeSuffix(column));
    plan.clock = findClock(sample, decimalMark, plan.chosen, header, named, plan.notices);
    Texts states;
    const auto partsOf = [&](const SampleColumn& column) {
        return plan.chosen.lists("text", column.heading.name)
                   ? 0
                   : usualIn(column.cells, [](const std::string& cell) { return vectorParts(cell).size(); });
    };
    for (const SampleColumn& source : sample) {
        ColumnPlan& column = plan.columns.emplace_back(ColumnPlan{source.key, source.heading});
        column.suffix = suffixes[plan.columns.size() - 1];
        column.marks = marksIn(source.cells);
        column.decimalMark = markOfColumn(column, plan);
        column.kind = columnKindOf(source.cells, column.decimalMark);
        overruleKind(column, plan.chosen);
        if (column.key == plan.clock.key)
            plan.clock.decimalMark = column.decimalMark;
        else if (column.kind == ColumnPlan::Kind::Text && column.key != plan.clock.dateKey && partsOf(source) == 0)
            states.push_back(column.heading.name);
        const auto isPercent = [](const std::string& cell) { return cell.ends_with('%'); };
        if (column.kind == ColumnPlan::Kind::Number && column.heading.unit.empty() &&
            std::ranges::any_of(source.cells, isPercent))
            column.heading.unit = "%";
    }
    plan.writtenColumns = sample.size();
    for (std::size_t column = 0; column < sample.size(); ++column)
        if (const std::size_t parts = partsOf(sample[column]); parts > 0)
            addVectorParts(column, parts, plan);
    if (!states.empty())
        plan.notices.push_back({header, "text is read as states, in " + someOf(states)});
    plan.used.set("time", plan.clock.key.empty() ? "none" : plan.clock.name);
    plan.used.set("time_unit", plan.clock.unit);
    plan.used.set("text", states);
    if (plan.clock.unit == "frame")
        plan.used.set("frame_rate", plan.clock.frameRate);
    plan.used.overlay(plan.chosen);
}

} // namespace shakedown
