#include "core/log/line_faults.h"

#include "core/base/text.h"

namespace shakedown {
namespace {

bool losesRow(LineFault kind) {
    using enum LineFault;
    return kind == TooManyCells || kind == Broken || kind == Unreadable || kind == OtherDateOrder;
}

std::string linesTextOf(const LineFaults::Tally& tally) {
    return "line " + std::to_string(tally.line) + (tally.count > 1 ? " and " + counted(tally.count - 1, "other") : "");
}

/// Why a row was lost.
std::string causeOf(LineFault kind, const std::string& found) {
    if (kind == LineFault::TooManyCells)
        return "more cells than there are columns: " + inQuotes(found);
    if (kind == LineFault::Broken)
        return "broken JSON: " + found;
    if (kind == LineFault::OtherDateOrder)
        return "a date whose day and month are the other way round: " + inQuotes(found);
    return "data in a different format from the first rows: " + inQuotes(found);
}

std::string noticeOf(LineFault kind, const LineFaults::Tally& tally) {
    const std::string where = linesTextOf(tally);
    if (losesRow(kind))
        return "skipped " + where + ", with " + causeOf(kind, tally.text);
    if (kind == LineFault::NotData)
        return "skipped " + where + ", as " + inQuotes(tally.text) + " is not data";
    if (kind == LineFault::Unfinished)
        return "skipped " + where + ", which is unfinished: " + inQuotes(tally.text);
    if (kind == LineFault::TooFewCells)
        return "cells are missing from the end of " + where + "; they are gaps";
    if (kind == LineFault::NonFiniteTime)
        return "the time is " + inQuotes(tally.text) + " on " + where;
    return "there is no time on " + where + "; such a row takes the time of the row before";
}

} // namespace

void LineFaults::add(const RowBlock& block, const std::string& file, int firstLine, std::size_t firstRow) {
    for (const RowBlock::Fault& fault : block.faults()) {
        const int line = firstLine + fault.line;
        if (fault.kind == LineFault::NewColumns || fault.kind == LineFault::NewUnits)
            throw InputError({file, line}, fault.kind == LineFault::NewUnits ? fault.text : newColumnsText);
        Tally& tally =
            m_tallies.try_emplace(fault.kind, Tally{0, line, firstRow + fault.row, fault.text}).first->second;
        ++tally.count;
        tally.streak = line == std::exchange(tally.lastLine, line) + 1 ? tally.streak + 1 : 1;
        tally.longestStreak = std::max(tally.longestStreak, tally.streak);
    }
}

const LineFaults::Tally* LineFaults::find(LineFault kind) const {
    const auto found = m_tallies.find(kind);
    return found == m_tallies.end() ? nullptr : &found->second;
}

void LineFaults::requireFewLost(const std::string& file, std::size_t rows) const {
    constexpr int several = 3;
    for (const auto& [kind, tally] : m_tallies) {
        const bool areMany = tally.longestStreak >= several || (tally.count >= several && 100 * tally.count > rows);
        if (losesRow(kind) && (areMany || kind == LineFault::OtherDateOrder))
            throw InputError(
                {file, tally.line},
                (tally.count > 1 ? "this line and " + counted(tally.count - 1, "other") + " have " : "this line has ") +
                    causeOf(kind, tally.text) + "; write every row alike, or split the file at this line");
    }
}

void LineFaults::describe(const std::string& file, Log& log) const {
    constexpr std::size_t leastNarrowRows = 10;
    const Axis& clock = log.table.axis;
    for (const auto& [kind, tally] : m_tallies) {
        if (kind != LineFault::FewerCellsThanAtFirst)
            log.notices.push_back({{file, tally.line}, noticeOf(kind, tally)});
        Finding finding{.severity = Severity::Failure, .where = "line " + std::to_string(tally.line)};
        if (clock.size() > 0)
            finding.time = clock.at(std::min(tally.row, clock.size() - 1));
        if (losesRow(kind)) {
            finding.kind = "lost_rows";
            finding.message =
                counted(tally.count, "row") + " of data could not be read, first on line " + std::to_string(tally.line);
            finding.why = "That line has " + causeOf(kind, tally.text) + ". Its values were not checked.";
            finding.remedy = "Fix or remove the line. Lines can be corrupted when two programs write to the same log.";
            log.findings.push_back(std::move(finding));
        } else if (kind == LineFault::FewerCellsThanAtFirst && tally.count >= leastNarrowRows &&
                   tally.row + tally.count == clock.size()) {
            finding.kind = "lost_column";
            finding.message =
                "Every row from line " + std::to_string(tally.line) + " on has fewer cells than the first";
            finding.why = "The last columns are read as gaps there. If a different column is missing, values are "
                          "under the wrong names.";
            finding.remedy = "End each row with its empty cells, or split the file at that line.";
            log.findings.push_back(std::move(finding));
        }
    }
}

} // namespace shakedown
