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
    std::size_t steps = 0; ///< At most; frame 0 is the state before the first.
    int rate = 120;        ///< Steps a second.
    std::shared_ptr<const RoadPoints> road;
    InputFeed* inputs = nullptr; ///< Without one, the source drives itself.
    Script script;               ///< Its tunings and variables; its inputs come through `inputs`.
    TrackInput track;
    std::vector<SiteSettings> places;
};

/// Where a source writes.
class Sink {
public:
    virtual ~Sink() = default;

    /// If not, the source may skip its keyframes and animator.
    [[nodiscard]] virtual bool wantsDrawings() const = 0;

    /// Starts a table of frames, `rate` to the second. `readouts` names its chief channels.
    virtual void declareChannels(std::vector<ChannelInfo> channels, int rate, Texts readouts) = 0;
    /// One value for each channel last declared. False asks the source to stop.
    virtual bool addFrame(std::span<const double> values) = 0;
    /// For a source that builds its own tables: all that it has so far, in place of all that it gave before.
    virtual void adopt(Run run) = 0;
    virtual void addKeyframe(Keyframe keyframe) = 0;
    virtual void setAnimator(std::shared_ptr<const Animator> animator) = 0;
    virtual void addProfile(Profile profile) = 0;
    /// Rows join those already given under the same name.
    virtual void addRecords(Records records) = 0;
    virtual void addFinding(Finding finding) = 0;
    /// Something that was guessed in reading a file.
    virtual void addNotice(Diagnostic notice) = 0;
    virtual void addMetric(Metric metric) = 0;
    virtual void addMap(std::shared_ptr<const Map> map) = 0;
    /// Before a slow stage: what it has been given so far is worth showing.
    virtual void showSoFar() = 0;
    virtual void addArtefact(Artefact artefact) = 0;
    virtual void setBestTime(double time) = 0;
    virtual void setCost(Cost cost) = 0;
    /// For bad input, where the user needs to see what else there is in order to mend it.
    virtual void refuse(Diagnostic problem) = 0;
};

/// Gives a sink all that a run with no frames holds.
void copyToSink(const Run& run, Sink& sink);

/// Anything that yields frames. The same request gives the same output, on any thread.
class Source {
public:
    virtual ~Source() = default;

    [[nodiscard]] virtual std::vector<Tunable> tunables() const = 0;
    /// Empty if it cannot be played.
    [[nodiscard]] virtual std::vector<InputInfo> inputs() const { return {}; }
    /// How to play, where its keys do not say it all.
    [[nodiscard]] virtual std::string playGuide() const { return ""; }
    /// The parts of its state that a probe may force, each a number or a choice.
    [[nodiscard]] virtual std::vector<Tunable> variables() const { return {}; }
    /// What a probe may have it do.
    [[nodiscard]] virtual Texts actions() const { return {}; }
    /// A tunable that a probe cannot change in the middle of a run.
    [[nodiscard]] virtual bool isFixedAtStart(const std::string& /*key*/) const { return false; }
    /// Refuses values that are each in range but do not go together.
    virtual void validate(const RunRequest& /*request*/) const {}
    /// The tunables that have no effect on this request, whatever their values.
    [[nodiscard]] virtual Texts unusedTunables(const RunRequest& /*request*/) const { return {}; }
    virtual void run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const = 0;
};

} // namespace shakedown
