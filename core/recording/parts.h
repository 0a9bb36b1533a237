#pragma once

#include "core/recording/provenance.h"
#include "core/run/run.h"

// The parts of a recording that are stored as JSON. docs/guides/recordings.md has their keys.
namespace shakedown {

constexpr std::int64_t recordingApplicationId = 0x5348414B; ///< "SHAK"
constexpr std::int64_t recordingVersion = 1;

/// How far the writer got.
struct RecordingState {
    std::string hash; ///< Hash of the frames so far.
    Texts readouts;
    bool complete = false;
    bool stoppedAtNonFinite = false;
};

/// A part as JSON. Numbers keep every bit. Axes, profiles and records are written without their rows. `Part` is one of:
/// `Provenance`, `RecordingState`, `Drive`, `double`, `Axis`, `ChannelInfo`, `Profile`, `Records`, a row of records,
/// `Finding` and `Metric`.
template <class Part>
std::string partText(const Part& part);
/// Throws `Damage`. A key that is absent keeps its default, and one that is unknown is ignored.
template <class Part>
Part partFrom(std::string_view text);

} // namespace shakedown
