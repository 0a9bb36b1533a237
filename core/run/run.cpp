#include "core/run/run.h"

namespace shakedown {

double Series::at(double position) const {
    return channel ? sampleAt(*axis, channel->values, position, true) : missing;
}

Series findSeries(const Run& run, std::string_view name) {
    for (const Table& table : run.tables)
        if (const Channel* channel = table.find(name))
            return {&table.axis, channel};
    return {};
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

} // namespace shakedown
