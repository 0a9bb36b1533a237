#include "core/log/log_builder.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <cmath>

namespace shakedown {
namespace {

using OddKind = RowBlock::OddCell::Kind;

/// For a column that was blank until this block.
ColumnPlan::Kind kindAtFirstSight(std::span<const double> values, std::span<const RowBlock::OddCell* const> odd) {
    const auto count = [&](OddKind kind) { return std::ranges::count(odd, kind, &RowBlock::OddCell::kind); };
    const auto known = std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
    if (count(OddKind::Text) > known + count(OddKind::NonFinite))
        return ColumnPlan::Kind::Text;
    if (known == 0 && odd.empty())
        return ColumnPlan::Kind::Unknown;
    return known > 0 && count(OddKind::Switch) == known ? ColumnPlan::Kind::Switch : ColumnPlan::Kind::Number;
}

std::string faultText(LineFault kind, std::size_t count, int line, const std::string& found) {
    const std::string where = "line " + std::to_string(line) + (count > 1 ? " and " + counted(count - 1, "other") : "");
    switch (kind) {
    case LineFault::NotData:
        return "skipped " + where + ", as " + inQuotes(found) + " is not data";
    case LineFault::TooManyCells:
        return "skipped " + where + ", with more cells than there are columns: " + inQuotes(found);
    case LineFault::Broken:
        return "skipped " + where + ", with broken JSON: " + found;
    case LineFault::Unfinished:
        return "skipped " + where + ", which is unfinished: " + inQuotes(found);
    case LineFault::TooFewCells:
        return "cells are missing from the end of " + where + "; they are gaps";
    case LineFault::NonFiniteTime:
        return "the time is " + inQuotes(found) + " on " + where;
    case LineFault::NewColumns:
    case LineFault::NoTime:
        break;
    }
    return "there is no time on " + where + "; such a row takes the time of the row before";
}

} // namespace

void LogBuilder::Tally::add(int atLine, const std::string& found, std::int64_t atTick) {
    if (count++ == 0)
        std::tie(line, text, tick) = std::tuple(atLine, found, atTick);
}

LogBuilder::Growing& LogBuilder::channelFor(const ColumnPlan& column) {
    const auto [entry, isNew] = m_channelByKey.try_emplace(column.key, m_channels.size());
    if (!isNew)
        return m_channels[entry->second];
    const Heading& heading = column.heading;
    std::string name = heading.name.empty() ? "column_" + std::to_string(m_channels.size() + 1) : heading.name;
    const bool isAlias = name == m_clock.clock().name && column.key != m_clock.clock().key;
    for (int copy = 2; (isAlias && copy == 2) || !m_names.insert(name).second; ++copy)
        name = heading.name + "_" + std::to_string(copy);
    if (name != heading.name && !heading.name.empty())
        m_renamings.push_back(
            {{m_file},
             "the name " + inQuotes(heading.name) + " is used twice, so the later column is called " + inQuotes(name)});
    return m_channels.emplace_back(
        Growing{{name, heading.unit, heading.meaning, static_cast<int>(m_channels.size())}, column.kind});
}

double LogBuilder::stateNumber(Growing& channel, const std::string& text, int line) {
    if (const auto known = channel.stateNumbers.find(text); known != channel.stateNumbers.end())
        return static_cast<double>(known->second);
    if (channel.info.states.size() == limits::logStates) {
        channel.statesPastLimit.add(line, text);
        return missing;
    }
    channel.stateNumbers.emplace(text, channel.info.states.size());
    channel.info.states.emplace_back(withoutFormulaGuard(text));
    return static_cast<double>(channel.info.states.size() - 1);
}

void LogBuilder::addColumn(RowBlock& block, std::size_t column, std::span<const RowBlock::OddCell* const> odd,
                           int firstLine) {
    Growing& channel = channelFor(block.columns()[column]);
    const std::span<double> values = block.values(column);
    if (channel.kind == ColumnPlan::Kind::Unknown)
        channel.kind = kindAtFirstSight(values, odd);
    if (channel.kind == ColumnPlan::Kind::Text)
        for (std::size_t row = 0; row < values.size(); ++row)
            if (!std::isnan(values[row])) // The block took it for a number, as it did not know better.
                values[row] = stateNumber(channel, exactText(values[row]), firstLine + block.lineOf(row));
    for (const RowBlock::OddCell* cell : odd) {
        const int line = firstLine + block.lineOf(cell->row);
        if (channel.kind == ColumnPlan::Kind::Text)
            values[cell->row] = stateNumber(channel, cell->text, line);
        else if (cell->kind != OddKind::Switch)
            (cell->kind == OddKind::Text ? channel.strayText : channel.nonFinite)
                .add(line, cell->text, m_clock.tickOf(cell->row));
    }
    while (channel.values.size() + values.size() < m_clock.rows())
        channel.values.append(missing);
    channel.values.append(values);
}

void LogBuilder::add(RowBlock& block, int firstLine) {
    for (const RowBlock::Fault& fault : block.faults()) {
        if (fault.kind == LineFault::NewColumns)
            throw InputError({m_file, firstLine + fault.line}, newColumnsText);
        m_faults[fault.kind].add(firstLine + fault.line, fault.text);
    }
    if (block.rows() == 0)
        return;
    if ((m_clock.rows() + block.rows()) * (std::max(m_channels.size(), block.columns().size()) + 1) > limits::logValues)
        throw InputError({m_file, firstLine + block.lineOf(0)},
                         "the log has more than " + std::to_string(limits::logValues) +
                             " values, which is the limit; split it or thin it out");
    m_clock.add(block, m_file, firstLine);
    std::vector<std::vector<const RowBlock::OddCell*>> odd(block.columns().size());
    for (const RowBlock::OddCell& cell : block.oddCells())
        odd[cell.column].push_back(&cell);
    for (std::size_t column = 0; column < block.columns().size(); ++column)
        if (block.columns()[column].parts == 0 && (!block.holdsTime(column) || m_clock.clock().staysChannel))
            addColumn(block, column, odd[column], firstLine);
}

Log LogBuilder::snapshot() {
    const std::vector<std::uint32_t> order = m_clock.sort();
    Log log;
    for (Growing& channel : m_channels) {
        while (channel.values.size() < m_clock.rows())
            channel.values.append(missing);
        if (!order.empty()) { // A column at a time, so that the log is never held twice.
            const Column unsorted = std::exchange(channel.values, {}).snapshot();
            for (const std::uint32_t row : order)
                channel.values.append(unsorted[row]);
        }
        log.table.channels.push_back({channel.info, channel.values.snapshot()});
        if (channel.kind == ColumnPlan::Kind::Switch)
            log.table.channels.back().info.states = {"false", "true"};
    }
    log.notices = m_renamings;
    m_clock.describe(m_file, log);
    describeFaults(log);
    describeNonFinite(log);
    return log;
}

void LogBuilder::describeFaults(Log& log) const {
    for (const auto& [kind, tally] : m_faults)
        log.notices.push_back({{m_file, tally.line}, faultText(kind, tally.count, tally.line, tally.text)});
    for (const Growing& channel : m_channels) {
        const std::string name = inQuotes(channel.info.name);
        if (const Tally& stray = channel.strayText; stray.count > 0)
            log.notices.push_back({{m_file, stray.line},
                                   inQuotes(stray.text) + " on line " + std::to_string(stray.line) +
                                       " is not a number, so " + name + " has " + counted(stray.count, "gap") +
                                       " for such text; to read it all as states, " +
                                       toOverrule("text", channel.info.name)});
        if (const Tally& lost = channel.statesPastLimit; lost.count > 0)
            log.notices.push_back({{m_file, lost.line},
                                   name + " has more than " + std::to_string(limits::logStates) +
                                       " different texts, which is the limit; later ones are gaps"});
    }
}

/// One finding for the channels that first go wrong on the same line, as one cause usually spoils several.
void LogBuilder::describeNonFinite(Log& log) const {
    std::map<std::pair<int, std::int64_t>, std::pair<Texts, std::size_t>> groups;
    for (const Growing& channel : m_channels) {
        if (channel.nonFinite.count == 0)
            continue;
        auto& [names, count] = groups[{channel.nonFinite.line, channel.nonFinite.tick}];
        names.push_back(channel.info.name);
        count += channel.nonFinite.count;
    }
    if (const auto fault = m_faults.find(LineFault::NonFiniteTime); fault != m_faults.end())
        log.findings.push_back(
            {"non_finite", Severity::Warning,
             counted(fault->second.count, "time") + " not finite, first on line " + std::to_string(fault->second.line),
             "Each such row takes the time of the row before.", "Look for a time step that is itself not finite."});
    std::size_t listed = 0;
    for (const auto& [place, group] : groups) {
        if (++listed > limits::findingsOfAKind)
            return;
        const double time = m_clock.secondsAt(place.second);
        const std::string what = counted(group.second, "value") + " not finite in " + someOf(group.first) +
                                 ", first on line " + std::to_string(place.first);
        log.notices.push_back({{m_file, place.first}, what + "; each is a gap"});
        log.findings.push_back(
            {"non_finite", Severity::Warning, what + " (" + roundedText(time, 7) + " s)",
             "A NaN or an infinity is shown as a gap. In a game it spreads to everything computed from it.",
             "Step back to see which value grew first, and look for a zero that divides or a vector of no length.",
             time});
        log.findings.back().channels = group.first;
    }
}

} // namespace shakedown
