#pragma once

#include "runner/evaluate/pipeline.h"
#include "workbench/latest_job.h"
#include "workbench/live_inputs.h"

#include <QTimer>

namespace shakedown {

/// A run that something else is making.
struct Feed {
    std::function<Run()> snapshot;
    std::function<void()> release; ///< Gives back the memory that reading it has taken. Any thread may call it.
};

/// Keeps an outcome up to date with a setup, and with the logs that it names, in the background.
class Runs : public QObject {
    Q_OBJECT

public:
    Runs();

    /// Null until the first run ends.
    [[nodiscard]] const std::shared_ptr<const Outcome>& current() const { return m_current; }
    /// Why the last request gave no outcome. Any before it is still current.
    [[nodiscard]] const std::optional<Diagnostic>& problem() const { return m_problem; }
    [[nodiscard]] const std::vector<OtherRun>& pins() const { return m_pins; }
    [[nodiscard]] bool busy() const { return m_job.busy(); }
    /// For its progress, and to cancel it. A log whose loading is cancelled shows as far as it was read.
    [[nodiscard]] LatestJob& job() { return m_job; }
    /// Null unless the user is playing.
    [[nodiscard]] LiveInputs* live() const { return m_live.get(); }

    void request(std::shared_ptr<const Setup> setup);
    /// Where a linked setup's run comes from. It is asked again soon, as often as there is time to evaluate it.
    void feed(Feed source);
    /// The last request again, which reads on where a cancelled one stopped.
    void refresh();
    /// Runs `setup` from its start in real time, on the inputs given to `live`, into `recording` if that names a file.
    void play(const std::shared_ptr<const Setup>& setup, const std::string& recording = {});
    /// Keeps the current run to compare with.
    void pin();
    /// Every one, if `name` is empty.
    void unpin(const std::string& name = {});
    /// Cancels any job, and forgets every run.
    void clear();
    /// Returns once `current` answers the last request. It ends any play.
    void finish();

signals:
    void changed();
    void playingChanged();
    void played(const shakedown::Drive& drive);
    /// After `played`, for a drive that was recorded: with what stopped the recording, if anything did.
    void recorded(const std::string& file, const std::optional<shakedown::Diagnostic>& problem);

private:
    void show(std::shared_ptr<const Outcome> outcome);
    void followFiles();
    void evaluateFeed();
    [[nodiscard]] Texts stamps() const;

    std::shared_ptr<Pipeline> m_pipeline = std::make_shared<Pipeline>(); ///< Only jobs touch it.
    std::shared_ptr<const Setup> m_setup;
    std::shared_ptr<const Outcome> m_current;
    std::optional<Diagnostic> m_problem;
    std::vector<OtherRun> m_pins;
    int m_pinsMade = 0;
    bool m_showsPart = false; ///< Of a run that is still being simulated.
    std::shared_ptr<LiveInputs> m_live;
    Feed m_feed;
    bool m_hasFeedGrown = false;
    QTimer m_feedPause;
    Texts m_stamps;
    QTimer m_poll; ///< A file that is written all the time never settles, so it is not watched but polled.
    LatestJob m_job;
};

} // namespace shakedown
