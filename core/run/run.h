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

/// Gives a run's drawing at any time. It is called from any thread.
class Animator {
public:
    virtual ~Animator() = default;
    /// Without `scenery`, what never moves is left out.
    [[nodiscard]] virtual Drawing drawingAt(const Run& run, double time, bool scenery) const = 0;
};

/// A source's whole state at one frame, in a type that only the source knows.
struct Keyframe {
    std::size_t frame = 0;
    std::uint64_t hash = 0;            ///< Of the state, which may differ before any channel does.
    std::shared_ptr<const void> state; ///< Null in a recording.
};

/// Everything that a source gave. Copies share their columns, so they are cheap.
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
    std::optional<double> bestTime; ///< s; where a view should open, if not at the start.
    Texts readouts;                 ///< The channels worth showing over the drawing.
    std::string hash;               ///< Of every frame and profile. Empty if nobody has needed it yet: ask `hashOf`.
    bool complete = false;          ///< The source has stopped.
    bool live = false;              ///< A linked game is still adding to it. It is complete as far as it goes.
    bool stoppedAtNonFinite = false;
    Cost cost;
    std::optional<Diagnostic>
        refusal; ///< Bad input that only running could show. What it has is there to mend that by.

    // Of a linked game.
    std::shared_ptr<const game::Manifest> game;
    std::optional<Drive> drive; ///< Its player's inputs, since it last started.
    std::uint64_t seed = 0;

    // Of a run that was read from a file.
    std::vector<Diagnostic> notices;
    LogOptions reading;
    bool cutShort = false;  ///< A recording that its writer did not finish.
    bool unsettled = false; ///< A growing log, whose last line is held back for now.

    [[nodiscard]] bool hasFrames() const { return !tables.empty() && tables.front().axis.size() > 0; }
    [[nodiscard]] double start() const { return hasFrames() ? tables.front().axis.first() : 0; }
    [[nodiscard]] double end() const { return hasFrames() ? tables.front().axis.last() : 0; }
    [[nodiscard]] double duration() const {
        return hasFrames() ? tables.front().axis.between(0, tables.front().axis.size() - 1) : 0;
    }

    /// A frame that is not finite has no place in the world, so the one before stands in for it.
    [[nodiscard]] std::size_t drawableFrameAt(double time) const;
    /// The last at or before `frame`: its own frame, and a copy of its state.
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

/// Among the tables in time.
Series findSeries(const Run& run, std::string_view name);
Texts channelNamesOf(const Run& run);
std::string hashOf(const Run& run);
/// When the first profile's first rider reaches `distance`, if it does.
std::optional<double> timeAtDistance(const Run& run, double distance);

} // namespace shakedown
