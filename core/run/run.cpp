#include "core/run/run.h"

#include "core/base/hash.h"

namespace shakedown {

double Series::at(double position) const {
    return channel ? sampleAt(*axis, channel->values, position, true) : missing;
}

std::size_t Run::drawableFrameAt(double time) const {
    const Axis& clock = tables.front().axis;
    return std::min(clock.rowAt(time), clock.size() - (stoppedAtNonFinite && clock.size() > 1 ? 2 : 1));
}

Series findSeries(const Run& run, std::string_view name) {
    for (const Table& table : run.tables)
        if (const Channel* channel = table.find(name))
            return {&table.axis, channel};
    return {};
}

Texts channelNamesOf(const Run& run) {
    Texts names;
    for (const Table& table : run.tables)
        for (const Channel& channel : table.channels)
            names.push_back(channel.info.name);
    return names;
}

std::string hashOf(const Run& run) {
    if (!run.hash.empty())
        return run.hash;
    Hash hash;
    for (const Table& table : run.tables) {
        for (std::size_t row = 0; row < table.axis.size(); ++row)
            hash.add(table.axis.at(row));
        for (const Channel& channel : table.channels) {
            for (const std::string& state : channel.info.states)
                hash.add(state);
            for (std::size_t row = 0; row < channel.values.size(); ++row)
                hash.add(channel.values[row]);
        }
    }
    return hash.text();
}

std::optional<double> timeAtDistance(const Run& run, double distance) {
    if (run.profiles.empty() || run.profiles.front().riders.empty())
        return std::nullopt;
    const Series rider = findSeries(run, run.profiles.front().riders.front().channel);
    if (!rider || rider.axis->size() == 0 || rider.channel->values[0] > distance)
        return std::nullopt;
    const Column& reached = rider.channel->values;
    for (std::size_t first = 0; first < reached.size(); first += Column::chunkSize)
        if (reached.extent(first, std::min(first + Column::chunkSize, reached.size())).high >= distance)
            for (std::size_t row = first;; ++row)
                if (reached[row] >= distance)
                    return rider.axis->at(row);
    return std::nullopt;
}

void cutAt(double end, Run& run) {
    if (run.tables.empty() || end >= run.end())
        return;
    for (Table& table : run.tables) {
        const std::size_t rows = table.axis.rowsBetween(-unbounded, end).end;
        table.axis.ticks = table.axis.ticks.prefix(rows);
        for (Channel& channel : table.channels)
            channel.values = channel.values.prefix(rows);
    }
    for (Records& records : run.records)
        std::erase_if(records.rows, [&](const std::vector<Value>& cells) {
            return records.timed() && std::get<double>(cells.front()) > end;
        });
    std::erase_if(run.findings, [&](const Finding& finding) { return finding.time > end; });
    run.stoppedAtNonFinite = false;
    run.hash.clear();
}

} // namespace shakedown
