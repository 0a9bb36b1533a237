#include "core/run/recorder.h"

#include "core/base/text.h"
#include "core/run/map.h"

#include <cassert>
#include <cmath>

namespace shakedown {

Run Recorder::snapshot(bool complete) const {
    Run run = m_run;
    run.complete = complete;
    run.hash = m_hash.text();
    for (const TableWriter& writer : m_tables) {
        Table& table = run.tables.emplace_back();
        table.axis = {"time", "s", static_cast<double>(writer.rate), writer.ticks.snapshot()};
        for (std::size_t i = 0; i < writer.channels.size(); ++i)
            table.channels.push_back({writer.channels[i], writer.columns[i].snapshot()});
    }
    if (!m_tables.empty() && m_tables.front().ticks.size() == 0) // With no frames there is no state to draw.
        run.animator = nullptr;
    return run;
}

double Recorder::latest(std::string_view channel) const {
    const TableWriter& writer = m_tables.front();
    const auto found = std::ranges::find(writer.channels, channel, &ChannelInfo::name);
    assert(found != writer.channels.end());
    return writer.columns[found - writer.channels.begin()].snapshot()[writer.ticks.size() - 1];
}

void Recorder::addKeyframe(Keyframe keyframe) {
    if (m_keepsOnlyLatest)
        m_run.keyframes.clear();
    m_run.keyframes.push_back(std::move(keyframe));
}

void Recorder::declareChannels(std::vector<ChannelInfo> channels, int rate, Texts readouts) {
    TableWriter& writer = m_tables.emplace_back();
    writer.columns.resize(channels.size());
    writer.channels = std::move(channels);
    writer.rate = rate;
    m_run.readouts.insert(m_run.readouts.end(), readouts.begin(), readouts.end());
}

bool Recorder::addFrame(std::span<const double> values) {
    TableWriter& writer = m_tables.back();
    assert(values.size() == writer.columns.size());
    writer.ticks.append(static_cast<std::int64_t>(writer.ticks.size()));
    Hash hash = m_hash;
    bool finite = true;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double value = std::isfinite(values[i]) ? values[i] : missing; // A NaN's own bits vary with the CPU.
        writer.columns[i].append(value);
        if (writer.channels[i].isMeasurement)
            continue;
        finite &= !std::isnan(value);
        hash.add(value);
    }
    m_hash = hash;
    if (!finite)
        reportNonFinite(values);
    if (m_everySecond && (writer.ticks.size() - 1) % writer.rate == 0)
        m_everySecond(snapshot(false));
    return finite;
}

void Recorder::reportNonFinite(std::span<const double> values) {
    const TableWriter& writer = m_tables.back();
    Texts names;
    for (std::size_t i = 0; i < values.size(); ++i)
        if (!std::isfinite(values[i]) && !writer.channels[i].isMeasurement)
            names.push_back(writer.channels[i].name);
    const std::size_t frame = writer.ticks.size() - 1;
    const double time = static_cast<double>(frame) / writer.rate;
    m_run.stoppedAtNonFinite = true;
    addFinding({"non_finite", Severity::Failure,
                "Stopped at frame " + std::to_string(frame) + " (" + fixedText(time, 3) +
                    " s): not finite: " + joined(names, ", "),
                "Every later frame would be meaningless, so the run ends here. The frames before it are kept.",
                "Step back to see which value grew first, and look for a constant that is huge, or a division by zero.",
                time});
    m_run.findings.back().channels = names;
}

void Recorder::adopt(Run run) {
    m_hash = {};
    m_hash.add(run.hash);
    m_run = std::move(run);
}

void Recorder::addProfile(Profile profile) {
    for (const Channel& channel : profile.table.channels)
        for (std::size_t row = 0; row < channel.values.size(); ++row)
            m_hash.add(channel.values[row]);
    m_run.profiles.push_back(std::move(profile));
}

void Recorder::showSoFar() {
    if (m_everySecond)
        m_everySecond(snapshot(false));
}

void Recorder::addMap(std::shared_ptr<const Map> map) {
    for (const Map::Tile& tile : map->tiles)
        for (const Map::Level& level : tile.levels)
            for (std::size_t cell = 0; cell < Map::tileCells; ++cell)
                m_hash.add(std::isnan(level.heights[cell])
                               ? -1.0
                               : level.heights[cell] +
                                     1e5 * (level.values.empty() ? 0 : std::fmax(level.values[0][cell], -1e9F)));
    m_run.maps.push_back(std::move(map));
}

void Recorder::addRecords(Records records) {
    const auto known = std::ranges::find(m_run.records, records.name, &Records::name);
    if (known == m_run.records.end())
        m_run.records.push_back(std::move(records));
    else
        std::ranges::move(records.rows, std::back_inserter(known->rows));
}

} // namespace shakedown
