#include "analysis/explore/drives.h"

#include "core/base/numbers.h"

#include <algorithm>

namespace shakedown::explore {
namespace {

constexpr double instant = 1e-6; // s

/// Builds the drive again with each change at the time that `timeOf` gives, and without those that it gives none for.
template <class TimeOf>
Drive retimed(Drive into, const Drive& drive, TimeOf timeOf) {
    for (const InputTrack& track : drive.tracks)
        for (const InputTrack::Change& change : track.changes)
            if (const double time = timeOf(change); !std::isnan(time))
                setInput(into, track.name, time, change.value);
    return into;
}

} // namespace

double nextTick(double time) {
    return snapped(std::ceil(time / tick - instant) * tick, tick);
}

double valueBefore(const Drive& drive, const std::string& input, double time) {
    const auto track = std::ranges::find(drive.tracks, input, &InputTrack::name);
    if (track == drive.tracks.end())
        return 0;
    const auto next = std::ranges::lower_bound(track->changes, time - instant, {}, &InputTrack::Change::time);
    return next == track->changes.begin() ? 0 : std::prev(next)->value;
}

void setInput(Drive& drive, const std::string& input, double time, double value) {
    auto track = std::ranges::find(drive.tracks, input, &InputTrack::name);
    if (track == drive.tracks.end())
        track = drive.tracks.insert(track, {input, {}});
    std::vector<InputTrack::Change>& changes = track->changes;
    while (!changes.empty() && changes.back().time > time - instant)
        changes.pop_back();
    if (value != (changes.empty() ? 0 : changes.back().value))
        changes.push_back({snapped(time, instant), value});
    if (changes.empty())
        drive.tracks.erase(track);
}

void holdInput(Drive& drive, const std::string& input, double value, double from, double until) {
    setInput(drive, input, from, value);
    setInput(drive, input, until, 0);
}

Drive driveUntil(Drive drive, double time) {
    for (InputTrack& track : drive.tracks)
        std::erase_if(track.changes, [&](const InputTrack::Change& change) { return change.time > time - instant; });
    std::erase_if(drive.tracks, [](const InputTrack& track) { return track.changes.empty(); });
    drive.end.reset();
    return drive;
}

Drive onTicks(const Drive& drive) {
    Drive coarse;
    for (const InputTrack& track : drive.tracks) {
        double pressed = -unbounded;
        for (const InputTrack::Change& change : track.changes) {
            const double time = std::max(nextTick(change.time), change.value == 0 ? pressed + tick : pressed);
            setInput(coarse, track.name, time, change.value);
            pressed = time;
        }
    }
    return coarse;
}

Drive withoutSpan(const Drive& drive, double from, double until) {
    return retimed({}, drive, [&](const InputTrack::Change& change) {
        return change.time < from ? change.time : std::max(from, change.time - (until - from));
    });
}

Drive withoutChanges(const Drive& drive, std::size_t track, std::size_t first, std::size_t count) {
    Drive fewer = drive;
    std::vector<InputTrack::Change>& changes = fewer.tracks[track].changes;
    changes.erase(changes.begin() + static_cast<std::ptrdiff_t>(first),
                  changes.begin() + static_cast<std::ptrdiff_t>(std::min(first + count, changes.size())));
    return retimed({}, fewer, [](const InputTrack::Change& change) { return change.time; });
}

Drive followedBy(Drive first, double time, const Drive& second, double from) {
    return retimed(driveUntil(std::move(first), time), second, [&](const InputTrack::Change& change) {
        return change.time < from ? missing : change.time - from + time;
    });
}

} // namespace shakedown::explore
