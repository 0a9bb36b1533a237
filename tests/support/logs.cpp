#include "tests/support/logs.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "tests/support/fixtures.h"

#include <bit>
#include <cmath>
#include <fstream>

namespace shakedown::testing {

Log logOf(const std::string& bytes, const LogOptions& chosen, const std::string& name) {
    Scratch scratch;
    return LogReader(scratch.write(name, bytes), chosen).read();
}

LogOptions choosing(const std::vector<std::pair<std::string, Value>>& choices) {
    LogOptions reading;
    for (const auto& [key, value] : choices)
        reading.set(key, value);
    return reading;
}

std::string columnText(const Table& table, const std::string& channel) {
    const Channel* found = table.find(channel);
    if (!found && channel != "time")
        return "(no " + channel + " among " + headingsText(table) + ")";
    Texts cells;
    for (std::size_t row = 0; row < table.axis.size(); ++row) {
        const double value = found ? found->values[row] : table.axis.at(row);
        if (found && found->info.namesState(value))
            cells.push_back(sampleText(value, found->info));
        else
            cells.push_back(std::isnan(value) ? "_" : exactText(value));
    }
    return joined(cells, " ");
}

std::string headingsText(const Table& table) {
    Texts headings;
    for (const Channel& channel : table.channels)
        headings.push_back(channel.info.name + (channel.info.unit.empty() ? "" : "[" + channel.info.unit + "]"));
    return joined(headings, " ");
}

std::string noticesText(const std::vector<Diagnostic>& notices) {
    std::string text;
    for (const Diagnostic& notice : notices)
        text += std::to_string(notice.location.line) + ": " + notice.message + "\n";
    return text;
}

std::string csvOf(const std::string& names, std::size_t rows, double step,
                  const std::function<std::string(double time)>& cellsAt) {
    std::string text = "time," + names + "\n";
    for (std::size_t row = 0; row < rows; ++row) {
        const double time = withoutNoise(static_cast<double>(row) * step);
        text += exactText(time) + "," + cellsAt(time) + "\n";
    }
    return text;
}

std::string gzipped(const std::string& bytes) {
    Scratch scratch;
    return runProgram("gzip", {"-c", scratch.write("plain", bytes)}).out;
}

void appendTo(const std::string& file, const std::string& bytes) {
    std::ofstream(file, std::ios::binary | std::ios::app) << bytes;
}

bool sameBits(const Table& a, const Table& b, std::optional<std::size_t> rows) {
    const std::size_t count = rows.value_or(std::max(a.axis.size(), b.axis.size()));
    bool same = std::min(a.axis.size(), b.axis.size()) >= count && a.axis.ticksPerUnit == b.axis.ticksPerUnit &&
                a.axis.origin == b.axis.origin && (rows || a.channels.size() == b.channels.size());
    for (std::size_t row = 0; same && row < count; ++row)
        same = a.axis.ticks[row] == b.axis.ticks[row];
    for (const Channel& ours : a.channels) {
        const Channel* theirs = b.find(ours.info.name);
        same = same && theirs && ours.info.unit == theirs->info.unit && ours.info.states == theirs->info.states;
        for (std::size_t row = 0; same && row < count; ++row)
            same = std::bit_cast<std::uint64_t>(ours.values[row]) == std::bit_cast<std::uint64_t>(theirs->values[row]);
    }
    return same;
}

} // namespace shakedown::testing
