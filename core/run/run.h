#pragma once

#include "core/base/diagnostic.h"
#include "core/draw/drawing.h"
#include "core/log/log_options.h"
#include "core/output/outputs.h"
#include "core/run/cost.h"
#include "core/run/inputs.h"

namespace shakedown {

struct Run;
struct Map;
namespace game {
struct Manifest;
}
namespace physics {
struct World;
}

/// Gives a run's drawing at any time. It may be called from any thread.
class Animator {
public:
    virtual ~Animator() = default;
    /// Without `scenery`, what never moves is left out.
    [[nodiscard]] virtual Drawing drawingAt(const Run& run, double time, bool scenery) const = 0;
};

/// A source's whole state at one frame, in a type that only the source knows.
struct Keyframe {
    std::size_t frame = 0;
    std::uint64_t hash = 0;            ///< Hash of the state, which may differ before any channel does.
    std::shared_ptr<const void> state; ///< Null in a recording.
};

/// Everything that a source produced. Copies are cheap, because they share their columns.
struct Run {
    std::vector<Table> tables; ///< Each on its own time axis. The first is the source's clock.
    std::vector<Profile> profiles;
    std::vector<Records> records;
    std::vector<Finding> findings;
    std::vector<Metric> metrics;
    std::vector<std::shared_ptr<const Map>> maps; ///< Where there are several, the last is the result.
    std::vector<Artefact> artefacts;
    std::vector<Keyframe> keyframes;
    std::shared_ptr<const Animator> animator;
    std::shared_ptr<const physics::World> world; ///< Its steps refer to the rows of the first table.
    std::optional<double> bestTime;              ///< Time in seconds at which a view should open, if not at the start.
    Texts readouts;                              ///< The channels worth showing over the drawing.
    std::string hash;      ///< Hash of every frame and profile. May be empty until needed, so use `hashOf`.
    bool complete = false; ///< The source has stopped.
    bool live = false;     ///< A linked game is still adding to the run, which is complete so far.
    bool stoppedAtNonFinite = false;
    Cost cost;
    std::optional<Diagnostic>
        refusal; ///< Bad input that only running could reveal. The run's other outputs help the user to fix it.

    // Set for a run of a page.
    std::string recipe;         ///< What its source needs to make the same run again.
    bool awaitsReplays = false; ///< It has not yet been compared with its replays at other display rates.

    // Set for a run from a linked game, or from a page that chose its own input.
    std::shared_ptr<const game::Manifest> game;
    std::optional<Drive> drive; ///< The player's inputs since the game last started.
    std::uint64_t seed = 0;

    // Set for a run that was read from a file.
    std::vector<Diagnostic> notices;
    LogOptions logOptions;
    bool cutShort = false;  ///< A recording that its writer did not finish.
    bool unsettled = false; ///< A growing log, whose last line is held back for now.

    [[nodiscard]] bool hasFrames() const { return !tables.empty() && tables.front().axis.size() > 0; }
    [[nodiscard]] double start() const { return hasFrames() ? tables.front().axis.first() : 0; }
    [[nodiscard]] double end() const { return hasFrames() ? tables.front().axis.last() : 0; }
    [[nodiscard]] double duration() const {
        return hasFrames() ? tables.front().axis.between(0, tables.front().axis.size() - 1) : 0;
    }

    /// The frame to draw at `time`. A final non-finite frame cannot be drawn, so the frame before it is used.
    [[nodiscard]] std::size_t drawableFrameAt(double time) const;
    /// The last keyframe at or before `frame`: its frame number, and a copy of its state.
    template <class State>
    [[nodiscard]] std::pair<std::size_t, State> keyframeBefore(std::size_t frame) const {
        const Keyframe& keyframe = *std::prev(std::ranges::upper_bound(keyframes, frame, {}, &Keyframe::frame));
        return {keyframe.frame, *static_cast<const State*>(keyframe.state.get())};
    }
};

/// A channel together with its axis. Both are null if there is no such channel.
struct Series {
    const Axis* axis = nullptr;
    const Channel* channel = nullptr;

    explicit operator bool() const { return channel != nullptr; }
    /// The value of the row at or before `position`; missing outside the axis.
    [[nodiscard]] double at(double position) const;
};

/// Finds a channel by name in the run's time tables; profiles are not searched.
Series findSeries(const Run& run, std::string_view name);
Texts channelNamesOf(const Run& run);
std::string hashOf(const Run& run);

/// Truncates `run` as if it had been stopped at the time `end`, in seconds.
void cutAt(double end, Run& run);
/// The time at which the first profile's first rider reaches `distance`; none if it never does.
std::optional<double> timeAtDistance(const Run& run, double distance);

} // namespace shakedown
