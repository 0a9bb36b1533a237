#pragma once

#include "runner/evaluate/pipeline.h"
#include "workbench/latest_job.h"
#include "workbench/live_inputs.h"

#include <QTimer>

namespace shakedown {

/// Access to a run that is produced elsewhere, such as by a linked game.
struct Feed {
    std::function<Run()> snapshot;
    std::function<void()> release; ///< Frees the memory used by reading the run. Any thread may call it.
};

/// Keeps an outcome up to date with a setup, and with the logs that it names, in the background.
class Runs : public QObject {
    Q_OBJECT

public:
    Runs();

    /// Null until the first run ends.
    [[nodiscard]] const std::shared_ptr<const Outcome>& current() const { return m_current; }
    /// Why the last request gave no outcome. The previous outcome, if any, stays current.
    [[nodiscard]] const std::optional<Diagnostic>& problem() const { return m_problem; }
    [[nodiscard]] const std::vector<OtherRun>& pins() const { return m_pins; }
    [[nodiscard]] bool busy() const { return m_job.busy(); }
    /// The background job, for showing progress and cancelling. A cancelled log shows the rows read so far.
    [[nodiscard]] LatestJob& job() { return m_job; }
    /// The user's live inputs. Null unless the user is driving.
    [[nodiscard]] LiveInputs* live() const { return m_live.get(); }

    void request(std::shared_ptr<const Setup> setup);
    /// Sets the source of a linked setup's run, and schedules a new snapshot, as often as evaluation time allows.
    void feed(Feed source);
    /// Repeats the last request. If reading a log was cancelled, the reading continues where it stopped.
    void refresh();
    /// Runs `setup` as it is up to the time `from`, and then in real time on the inputs given to `live()`. Records to
    /// `recording` if that is not empty.
    void drive(std::shared_ptr<const Setup> setup, const std::string& recording, double from);
    /// Keeps the current run to compare with.
    void pin();
    void pin(OtherRun run);
    /// Removes the pin called `name`, or all pins if `name` is empty.
    void unpin(const std::string& name = {});
    /// Gives this and every later outcome the channels of that body of the run's world.
    void addChannelsOf(const std::string& body);
    /// Cancels any job, and forgets every run.
    void clear();
    /// Ends any drive, and blocks until `current()` is the outcome of the last request.
    void finish();
    /// Like `finish`, and also waits for the replays at other display rates, which otherwise follow in the background.
    void finishReplays();

signals:
    void changed();
    void drivingChanged();
    void driven(const shakedown::Drive& drive);
    /// Emitted after `driven` if the drive was recorded, or if `problem` stopped the drive or its recording.
    void recorded(const std::string& file, const std::optional<shakedown::Diagnostic>& problem);

private:
    void show(std::shared_ptr<const Outcome> outcome);
    void followFiles();
    void evaluateFeed();
    void startReplays();
    [[nodiscard]] Texts stamps() const;

    std::shared_ptr<Pipeline> m_pipeline = std::make_shared<Pipeline>(); ///< Used only by background jobs.
    std::shared_ptr<const Setup> m_setup;
    std::shared_ptr<const Outcome> m_current;
    std::optional<Diagnostic> m_problem;
    std::vector<OtherRun> m_pins;
    int m_pinsMade = 0;
    bool m_showsPart = false; ///< True if `m_current` is part of a run that is still being simulated.
    std::shared_ptr<LiveInputs> m_live;
    Feed m_feed;
    bool m_hasFeedGrown = false;
    QTimer m_feedPause;
    Texts m_stamps;
    QTimer m_poll; ///< Polls the logs. `FileWatcher` waits for writes to pause, and a growing log never pauses.
    Texts m_plottedBodies;
    QTimer m_replayPause; ///< Replays wait until a drag has ended.
    std::pair<std::shared_ptr<const Run>, std::shared_ptr<const Run>>
        m_replayed; ///< A run, before and after its replays.
    LatestJob m_replays;
    LatestJob m_job;
};

} // namespace shakedown
