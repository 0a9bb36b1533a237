#pragma once

#include "core/capture/site_settings.h"
#include "core/mesh/roles.h"
#include "core/road/road_points.h"
#include "core/run/inputs.h"
#include "core/run/run.h"
#include "core/run/script.h"
#include "core/tuning/tuning.h"

#include <stop_token>

namespace shakedown {

/// All that a run depends on.
struct RunRequest {
    const Tuning& tuning;
    std::uint64_t seed = 0;
    std::size_t steps = 0; ///< The most steps to run. Frame 0 is the state before the first step.
    int rate = 120;        ///< Steps a second.
    std::shared_ptr<const RoadPoints> road;
    InputFeed* inputs = nullptr; ///< If null, the simulation drives itself.
    Script script;               ///< The probe's tunings and variables; its inputs come through `inputs`.
    TrackInput track;
    std::vector<SiteSettings> places;
};

/// Receives all that a simulation produces.
class Sink {
public:
    virtual ~Sink() = default;

    /// If false, the simulation may skip its keyframes and animator.
    [[nodiscard]] virtual bool wantsDrawings() const = 0;

    /// Starts a table with `rate` frames per second. `readouts` names its main channels.
    virtual void declareChannels(std::vector<ChannelInfo> channels, int rate, Texts readouts) = 0;
    /// Adds a frame, with one value for each channel last declared. False asks the simulation to stop.
    virtual bool addFrame(std::span<const double> values) = 0;
    /// For a simulation that builds its own tables: replaces all earlier output with `run`.
    virtual void adopt(Run run) = 0;
    /// Whether the simulation is to add a keyframe for this frame.
    [[nodiscard]] virtual bool wantsKeyframe(std::size_t frame, int rate) const {
        return frame % rate == 0 && wantsDrawings();
    }
    virtual void addKeyframe(Keyframe keyframe) = 0;
    virtual void setAnimator(std::shared_ptr<const Animator> animator) = 0;
    virtual void addProfile(Profile profile) = 0;
    /// Appends the rows to any records already added under the same name.
    virtual void addRecords(Records records) = 0;
    virtual void addFinding(Finding finding) = 0;
    /// Reports something that was guessed while reading a file.
    virtual void addNotice(Diagnostic notice) = 0;
    virtual void addMetric(Metric metric) = 0;
    virtual void addMap(std::shared_ptr<const Map> map) = 0;
    /// Asks for the output so far to be shown. Call it before a slow stage.
    virtual void showSoFar() = 0;
    virtual void addArtefact(Artefact artefact) = 0;
    virtual void setBestTime(double time) = 0;
    virtual void setCost(Cost cost) = 0;
    /// Reports bad input but keeps the other output, which the user needs to see in order to fix the input.
    virtual void refuse(Diagnostic problem) = 0;
};

/// Copies a run with no frames to `sink`: its metrics, records, findings, artefacts, maps and refusal.
void copyToSink(const Run& run, Sink& sink);

/// A model that can be run again and again. The same request gives the same output, on any thread.
class Simulation {
public:
    virtual ~Simulation() = default;

    [[nodiscard]] virtual std::vector<Tunable> tunables() const = 0;
    /// The controls that a user can drive with. Empty if the simulation cannot be driven.
    [[nodiscard]] virtual std::vector<InputInfo> inputs() const { return {}; }
    /// Instructions for driving, if the list of keys is not enough.
    [[nodiscard]] virtual std::string driveGuide() const { return ""; }
    /// The parts of its state that a probe may force, each a number or a choice.
    [[nodiscard]] virtual std::vector<Tunable> variables() const { return {}; }
    /// Names of the actions that a probe can trigger.
    [[nodiscard]] virtual Texts actions() const { return {}; }
    /// Whether a probe is unable to change this tunable in the middle of a run.
    [[nodiscard]] virtual bool isFixedAtStart(const std::string& /*key*/) const { return false; }
    /// Throws `InputError` for values that are each in range but do not go together.
    virtual void validate(const RunRequest& /*request*/) const {}
    /// The tunables that have no effect on this request, whatever their values.
    [[nodiscard]] virtual Texts unusedTunables(const RunRequest& /*request*/) const { return {}; }
    virtual void run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const = 0;
};

} // namespace shakedown
