#include "core/log/log_plan.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/log/cells.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace shakedown {
namespace {

/// Mostly words, or a few levels with words among them, as `R N 1 2 3` for a gear. One stray word is a fault.
ColumnPlan::Kind columnKindOf(const Texts& cells, char decimalMark) {
    using enum Cell::Kind;
    constexpr std::size_t fewLevels = 12;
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

void overruleKind(ColumnPlan& column, const Reading& chosen) {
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

void planColumns(const std::vector<SampleColumn>& sample, char decimalMark, const Place& header, bool named,
                 LogPlan& plan) {
    if (sample.size() > limits::logColumns)
        throw InputError(header, "there are more than " + std::to_string(limits::logColumns) +
                                     " columns, which is the limit; leave some out");
    plan.clock = findClock(sample, decimalMark, plan.chosen, header, named, plan.notices);
    Texts states;
    for (const SampleColumn& source : sample) {
        MarkEvidence evidence;
        for (const std::string& cell : source.cells)
            evidence.add(cell);
        const bool ownMark = evidence.mark() != 0 && !plan.chosen.text("decimal");
        ColumnPlan& column = plan.columns.emplace_back(ColumnPlan{source.key, source.heading});
        column.decimalMark = ownMark ? evidence.mark() : decimalMark;
        column.kind = columnKindOf(source.cells, column.decimalMark);
        overruleKind(column, plan.chosen);
        if (column.key == plan.clock.key)
            plan.clock.decimalMark = column.decimalMark;
        else if (column.kind == ColumnPlan::Kind::Text && column.key != plan.clock.dateKey)
            states.push_back(column.heading.name);
        const auto isPercent = [](const std::string& cell) { return cell.ends_with('%'); };
        if (column.kind == ColumnPlan::Kind::Number && column.heading.unit.empty() &&
            std::ranges::any_of(source.cells, isPercent))
            column.heading.unit = "%";
    }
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
