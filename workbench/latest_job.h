#pragma once

#include "core/base/job.h"
#include "runner/protocol/mailbox.h"

#include <thread>

namespace shakedown {

/// Runs work on a thread of its own. While one piece runs, only the newest waits: cancelling on every move of a drag
/// would starve the views, and queueing would make them lag.
class LatestJob : public QObject {
    Q_OBJECT

public:
    /// What to do with the result, back on the owner's thread.
    using Then = std::function<void()>;
    using Work = std::function<Then(const Job&)>;

    ~LatestJob() override;

    void start(Work work);
    /// Asks the work in hand to stop early. What it then returns is still delivered.
    void cancel();
    /// Stops it, and forgets its result and any work that waits.
    void abandon();
    /// Returns once nothing is running or waiting.
    void finish();
    /// From the work's thread: runs `then` on the owner's, unless the work has been abandoned.
    [[nodiscard]] std::function<void(Then)> courier();

    [[nodiscard]] bool busy() const { return m_busy; }
    /// From 0 to 1; none if it is idle or has reported nothing.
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
    std::jthread m_thread; ///< Of the newest piece, which first waits for any abandoned one.
};

} // namespace shakedown
