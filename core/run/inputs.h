#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace shakedown {

/// A control that a source takes from a player. Keys are named as Qt names them: `Left`, `A`, `Space`.
struct InputInfo {
    /// What drives the input in the viewport: the mouse button (1 while down), or the pointer's X or Y at z = 0.
    enum class Pointer { None, Button, X, Y };

    std::string name;
    std::vector<std::string> raisingKeys;  ///< Keys that give 1 while held.
    std::vector<std::string> loweringKeys; ///< Keys that give −1 while held.
    Pointer pointer = Pointer::None;
    double least = -1;
    double most = 1;
    std::string meaning;
};

/// A control's history. It starts at 0, and holds each value until the next change.
struct InputTrack {
    struct Change {
        double time = 0; ///< s
        double value = 0;

        bool operator==(const Change&) const = default;
    };

    std::string name;
    std::vector<Change> changes;

    bool operator==(const InputTrack&) const = default;
};

/// Who has the controls for a step.
enum class Driving { Player, Source, EndOfRun };

/// The inputs of a run, as a scene keeps them.
struct Drive {
    std::vector<InputTrack> tracks;
    std::optional<double> end; ///< Time in seconds after which the source drives itself.
    /// The start and end of each earlier span in which the source drives itself, in seconds.
    std::vector<double> handsOff;

    /// The time until which the run goes as it would with no drive, its probe included.
    [[nodiscard]] double start() const;
    /// The part before `time`, with a track for each of `inputs`, for a player to go on from.
    [[nodiscard]] Drive upTo(double time, const std::vector<InputInfo>& inputs) const;

    bool operator==(const Drive&) const = default;
};

class Tuning;

/// Where a run's inputs come from: a recording of them, or a player.
class InputFeed {
public:
    virtual ~InputFeed() = default;
    /// Fills `values`, in the order of the source's inputs, for the step that starts at `frame`. It may block to keep
    /// to real time. The source chooses any value that is `missing`.
    virtual Driving read(std::size_t frame, std::span<double> values) = 0;
    /// True if the values cannot be read ahead of the run.
    [[nodiscard]] virtual bool isLive() const { return false; }
    /// For a live feed: the player takes over at this frame, and the earlier ones can be read ahead.
    [[nodiscard]] virtual std::size_t firstLiveFrame() const { return 0; }
    /// For a game that takes the player's controls in its own window: call this often, in place of `read`, with the
    /// drive so far. Returns the tuning that is wanted now, or null to end the drive.
    virtual std::shared_ptr<const Tuning> poll(const Drive& /*soFar*/) { return nullptr; }
};

class RecordedInputs final : public InputFeed {
public:
    RecordedInputs(const std::vector<InputInfo>& inputs, const Drive& drive, int rate);
    Driving read(std::size_t frame, std::span<double> values) override;

private:
    std::vector<InputTrack> m_tracks; ///< One for each input.
    std::optional<double> m_end;
    std::vector<double> m_handsOff;
    int m_rate;
};

} // namespace shakedown
