#pragma once

#include "core/base/job.h"
#include "runner/protocol/mailbox.h"

#include <thread>

namespace shakedown {

/// Runs work on a background thread. While work runs, only the newest request waits. During a drag, cancelling on every
/// move would give the views no results, and queueing every request would make them lag.
class LatestJob : public QObject {
    Q_OBJECT

public:
    /// What to do with the result, back on the owner's thread.
    using Then = std::function<void()>;
    using Work = std::function<Then(const Job&)>;

    ~LatestJob() override;

    void start(Work work);
    /// Asks the running work to stop early, and drops any waiting work. The running work's result is still delivered.
    void cancel();
    /// Like `cancel`, but also discards the running work's result.
    void abandon();
    /// Returns once nothing is running or waiting.
    void finish();
    /// Returns a function that the work calls to run a `Then` on the owner's thread, unless the work was abandoned.
    [[nodiscard]] std::function<void(Then)> resultPoster();

    [[nodiscard]] bool busy() const { return m_busy; }
    /// Progress from 0 to 1, or nullopt if the job is idle or has not reported any.
    [[nodiscard]] std::optional<double> progress() const { return m_progress; }

signals:
    void progressed();

private:
    void startNext();

    Work m_next;
    bool m_busy = false;
    std::optional<double> m_progress;
    std::stop_source m_cancelled;
    std::stop_source m_abandoned;
    Mailbox m_results;
    std::jthread m_thread; ///< Runs the newest work, after joining the thread of any abandoned work.
};

} // namespace shakedown
