#include "core/run/inputs.h"

#include <algorithm>

namespace shakedown {

RecordedInputs::RecordedInputs(const std::vector<InputInfo>& inputs, const Drive& drive, int rate)
    : m_end(drive.end), m_rate(rate) {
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
    return m_end && time >= *m_end ? Driving::Source : Driving::Player;
}

} // namespace shakedown
