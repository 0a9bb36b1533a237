#pragma once

#include "runner/pipeline.h"
#include "workbench/live_inputs.h"

#include <QObject>
#include <QThreadPool>

namespace shakedown {

/// Keeps an outcome up to date with a setup, in the background. During a drag it finishes the run that it has
/// started and then takes the newest setup, as cancelling on every move would starve the plots.
class Runs : public QObject {
    Q_OBJECT

public:
    Runs();
    ~Runs() override;

    /// Null until the first run ends.
    [[nodiscard]] const std::shared_ptr<const Outcome>& current() const { return m_current; }
    [[nodiscard]] const std::shared_ptr<const Outcome>& pinned() const { return m_pinned; }
    [[nodiscard]] bool busy() const { return m_busy; }
    /// Null unless the user is playing.
    [[nodiscard]] LiveInputs* live() const { return m_live.get(); }

    void request(std::shared_ptr<const Setup> setup);
    /// Runs `setup` from its start in real time, on the inputs given to `live`.
    void play(const std::shared_ptr<const Setup>& setup);
    void setPinned(bool pinned);
    /// Cancels any job, and forgets every run.
    void clear();
    /// Returns once `current` answers the last request. It ends any play.
    void finish();

signals:
    void changed();
    void playingChanged();
    void played(const shakedown::Drive& drive);

private:
    void startNext();
    /// From a job's thread: runs `action` on ours, unless the job was cancelled first.
    void deliver(const std::stop_token& stop, std::function<void()> action);
    void show(std::shared_ptr<const Outcome> outcome);

    Pipeline m_pipeline; ///< Only jobs touch it.
    std::shared_ptr<const Setup> m_next;
    std::shared_ptr<const Outcome> m_current;
    std::shared_ptr<const Outcome> m_pinned;
    std::shared_ptr<LiveInputs> m_live;
    bool m_busy = false;
    std::stop_source m_stop;
    QThreadPool m_thread;
};

} // namespace shakedown
