#include "core/log/log_builder.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <cmath>

namespace shakedown {
namespace {

using OddKind = RowBlock::OddCell::Kind;

/// Decides the kind of a column that was blank until this block.
ColumnPlan::Kind kindAtFirstSight(std::span<const double> values, std::span<const RowBlock::OddCell* const> odd) {
    const auto count = [&](OddKind kind) { return std::ranges::count(odd, kind, &RowBlock::OddCell::kind); };
    const auto known = std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
    if (count(OddKind::Text) > known + count(OddKind::NonFinite))
        return ColumnPlan::Kind::Text;
    if (known == 0 && odd.empty())
        return ColumnPlan::Kind::Unknown;
    return known > 0 && count(OddKind::Switch) == known ? ColumnPlan::Kind::Switch : ColumnPlan::Kind::Number;
}

} // namespace

void LogBuilder::Tally::add(int atLine, const std::string& found, std::int64_t atTick) {
    if (count++ == 0) {
        line = atLine;
        text = found;
        tick = atTick;
    }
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
        Growing{.info = {name, heading.unit, heading.meaning, static_cast<int>(m_channels.size())},
                .kind = column.kind,
                .writtenName = heading.name,
                .writtenUnit = column.suffix.empty() || column.suffix == "f" ? heading.unit : column.suffix});
}

double LogBuilder::stateNumber(Growing& channel, const std::string& text, int line) {
    if (const auto known = channel.stateNumbers.find(text); known != channel.stateNumbers.end()) {
        ++channel.stateCounts[known->second];
        return static_cast<double>(known->second);
    }
    if (channel.info.states.size() == limits::logStates) {
        channel.statesPastLimit.add(line, text);
        return missing;
    }
    channel.stateNumbers.emplace(text, channel.info.states.size());
    channel.stateCounts.push_back(1);
    channel.info.states.emplace_back(withoutFormulaGuard(text));
    return static_cast<double>(channel.info.states.size() - 1);
}

void LogBuilder::requireUnit(Growing& channel, const std::string& unit, int line) const {
    if (channel.writtenUnit.empty())
        channel.writtenUnit = channel.info.unit = unit;
    if (!isSameUnit(channel.writtenUnit, unit))
        throw InputError({m_file, line}, newUnitText(channel.info.name, channel.writtenUnit, unit));
}

/// Throws if a JSON key changes its unit, as from `speed (m/s)` to `speed (km/h)`, which starts a second column. `row`
/// is that column's first row.
void LogBuilder::requireUnitOfNamesake(const Growing& channel, std::size_t row, int line) const {
    const Growing& first = *std::ranges::find(m_channels, channel.writtenName, &Growing::writtenName);
    if (&first == &channel || row == 0 || first.info.unit.empty() || channel.info.unit.empty() ||
        isSameUnit(first.info.unit, channel.info.unit))
        return;
    const Column values = first.values.snapshot();
    if (values.extent(std::min(row, values.size()), values.size()).empty())
        throw InputError({m_file, line}, newUnitText(first.info.name, first.info.unit, channel.info.unit));
}

void LogBuilder::addColumn(RowBlock& block, std::size_t column, std::span<const RowBlock::OddCell* const> odd,
                           int firstLine) {
    Growing& channel = channelFor(block.columns()[column]);
    const std::span<double> values = block.values(column);
    if (channel.kind == ColumnPlan::Kind::Unknown)
        channel.kind = kindAtFirstSight(values, odd);
    if (channel.kind == ColumnPlan::Kind::Text)
        for (std::size_t row = 0; row < values.size(); ++row)
            if (!std::isnan(values[row])) // Parsed as a number before the column was known to be text.
                values[row] = stateNumber(channel, exactText(values[row]), firstLine + block.lineOf(row));
    for (const RowBlock::OddCell* cell : odd) {
        const int line = firstLine + block.lineOf(cell->row);
        if (cell->kind == OddKind::Unit)
            requireUnit(channel, cell->text, line);
        else if (channel.kind == ColumnPlan::Kind::Text)
            values[cell->row] = stateNumber(channel, cell->text, line);
        else if (cell->kind != OddKind::Switch)
            (cell->kind == OddKind::Text ? channel.strayText : channel.nonFinite)
                .add(line, cell->text, m_clock.tickOf(cell->row));
    }
    if (channel.info.name != channel.writtenName && channel.values.snapshot().extent().empty()) {
        const std::size_t row =
            std::ranges::find_if_not(values, [](double value) { return std::isnan(value); }) - values.begin();
        if (row < values.size())
            requireUnitOfNamesake(channel, m_clock.rows() - values.size() + row, firstLine + block.lineOf(row));
    }
    while (channel.values.size() + values.size() < m_clock.rows())
        channel.values.append(missing);
    channel.values.append(values);
}

void LogBuilder::add(RowBlock& block, int firstLine) {
    m_faults.add(block, m_file, firstLine, m_clock.rows());
    if (block.rows() == 0)
        return;
    if ((m_clock.rows() + block.rows()) * (std::max(m_channels.size(), block.columns().size()) + 1) > limits::logValues)
        throw InputError({m_file, firstLine + block.lineOf(0)},
                         "the log has more than " + std::to_string(limits::logValues) +
                             " values, which is the limit; split it or thin it out");
    m_clock.add(block, m_file, firstLine);
    m_marks.add(block, firstLine);
    std::vector<std::vector<const RowBlock::OddCell*>> odd(block.columns().size());
    for (const RowBlock::OddCell& cell : block.oddCells())
        odd[cell.column].push_back(&cell);
    for (std::size_t column = 0; column < block.columns().size(); ++column)
        if (block.columns()[column].parts == 0 && (!block.holdsTime(column) || m_clock.clock().staysChannel))
            addColumn(block, column, odd[column], firstLine);
}

Texts LogBuilder::statesThatAreNumbers() const {
    Texts names;
    for (const Growing& channel : m_channels) {
        std::size_t numbers = 0;
        std::size_t words = 0;
        bool areWhole = true;
        for (std::size_t state = 0; state < channel.stateCounts.size(); ++state) {
            const Cell cell = readCell(channel.info.states[state], 0);
            (cell.kind == Cell::Kind::Text ? words : numbers) += channel.stateCounts[state];
            areWhole &= cell.kind != Cell::Kind::Number || cell.value == std::floor(cell.value);
        }
        if (numbers > words && !(areWhole && channel.stateCounts.size() <= fewLevels))
            names.push_back(channel.writtenName);
    }
    return names;
}

Log LogBuilder::snapshot() {
    const std::vector<std::uint32_t> order = m_clock.sort();
    Log log;
    for (Growing& channel : m_channels) {
        while (channel.values.size() < m_clock.rows())
            channel.values.append(missing);
        if (!order.empty()) { // Sort one column at a time, so that the log is never in memory twice.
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
    m_faults.describe(m_file, log);
    for (const Growing& channel : m_channels) {
        const std::string name = inQuotes(channel.info.name);
        if (const Tally& stray = channel.strayText; stray.count > 0)
            log.notices.push_back({{m_file, stray.line},
                                   inQuotes(stray.text) + " on line " + std::to_string(stray.line) +
                                       " is not a number, so " + name + " has " + counted(stray.count, "gap") +
                                       " for such text",
                                   "to read it all as states, " + toOverrule("text", channel.info.name)});
        if (const Tally& lost = channel.statesPastLimit; lost.count > 0) {
            const std::string what =
                name + " has more than " + std::to_string(limits::logStates) + " different texts, which is the limit";
            log.notices.push_back({{m_file, lost.line}, what + "; later ones are gaps"});
            log.findings.push_back({.kind = "too_many_texts",
                                    .message = what,
                                    .why = "New texts from line " + std::to_string(lost.line) +
                                           " on are gaps, so no check on it can pass.",
                                    .remedy = "Split the file, or leave ids and counts out of the text.",
                                    .channels = {channel.info.name},
                                    .invalidatesFrames = true});
        }
    }
}

/// Adds one finding for all channels that first become non-finite on the same line, as they usually share a cause.
void LogBuilder::describeNonFinite(Log& log) const {
    std::map<std::pair<int, std::int64_t>, std::pair<Texts, std::size_t>> groups;
    for (const Growing& channel : m_channels) {
        if (channel.nonFinite.count == 0)
            continue;
        auto& [names, count] = groups[{channel.nonFinite.line, channel.nonFinite.tick}];
        names.push_back(channel.info.name);
        count += channel.nonFinite.count;
    }
    if (const LineFaults::Tally* fault = m_faults.find(LineFault::NonFiniteTime))
        log.findings.push_back(
            {"non_finite", Severity::Warning,
             counted(fault->count, "time") + " not finite, first on line " + std::to_string(fault->line),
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
