#include "core/run/inputs.h"

#include <algorithm>
#include <limits>

namespace shakedown {

double Drive::start() const {
    if (tracks.empty())
        return std::numeric_limits<double>::infinity();
    return !handsOff.empty() && handsOff[0] == 0 ? handsOff[1] : 0;
}

Drive Drive::upTo(double time, const std::vector<InputInfo>& inputs) const {
    Drive part{.end = time};
    for (const InputInfo& input : inputs) {
        const auto track = std::ranges::find(tracks, input.name, &InputTrack::name);
        part.tracks.push_back(track == tracks.end() ? InputTrack{input.name, {}} : *track);
        std::erase_if(part.tracks.back().changes,
                      [&](const InputTrack::Change& change) { return change.time >= time; });
    }
    std::ranges::copy_if(handsOff, std::back_inserter(part.handsOff), [&](double edge) { return edge < time; });
    const double letGo = tracks.empty() ? 0 : end.value_or(time);
    if (part.handsOff.size() % 2 == 0 && letGo < time)
        part.handsOff.push_back(letGo);
    if (part.handsOff.size() % 2 == 1)
        part.handsOff.push_back(time);
    return part;
}

RecordedInputs::RecordedInputs(const std::vector<InputInfo>& inputs, const Drive& drive, int rate)
    : m_end(drive.end), m_handsOff(drive.handsOff), m_rate(rate) {
    const std::vector<InputTrack>& tracks = drive.tracks;
    for (const InputInfo& input : inputs) {
        const auto track = std::ranges::find(tracks, input.name, &InputTrack::name);
        m_tracks.push_back(track == tracks.end() ? InputTrack{input.name, {}} : *track);
    }
}

Driving RecordedInputs::read(std::size_t frame, std::span<double> values) {
    // Sample mid-step, so that a change whose time was rounded still falls on its own frame.
    const double time = (static_cast<double>(frame) + 0.5) / m_rate;
    for (std::size_t i = 0; i < m_tracks.size(); ++i) {
        const auto& changes = m_tracks[i].changes;
        const auto next = std::ranges::upper_bound(changes, time, {}, &InputTrack::Change::time);
        values[i] = next == changes.begin() ? 0 : std::prev(next)->value;
    }
    const bool isHandsOff = (std::ranges::upper_bound(m_handsOff, time) - m_handsOff.begin()) % 2 == 1;
    return isHandsOff || (m_end && time >= *m_end) ? Driving::Source : Driving::Player;
}

} // namespace shakedown
