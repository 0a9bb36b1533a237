#include "workbench/latest_job.h"

#include <utility>

namespace shakedown {

LatestJob::~LatestJob() {
    m_cancelled.request_stop();
}

std::function<void(LatestJob::Then)> LatestJob::resultPoster() {
    return [this, abandoned = m_abandoned.get_token()](Then then) {
        m_results.post([abandoned, then = std::move(then)] {
            if (!abandoned.stop_requested())
                then();
        });
    };
}

void LatestJob::start(Work work) {
    m_next = std::move(work);
    if (!m_busy)
        startNext();
}

void LatestJob::startNext() {
    m_busy = m_next != nullptr;
    if (std::exchange(m_progress, std::nullopt))
        emit progressed();
    if (!m_busy)
        return;
    m_cancelled = {};
    m_thread = std::jthread([this, work = std::exchange(m_next, nullptr), stop = m_cancelled.get_token(),
                             deliver = resultPoster(), before = std::move(m_thread)]() mutable {
        before = {};
        double reported = -1;
        const auto report = [&](double share) {
            if (share >= reported + 0.01)
                deliver([this, share = reported = share] { m_progress = share, emit progressed(); });
        };
        deliver([this, then = work({stop, report})] {
            startNext();
            then();
        });
    });
}

void LatestJob::cancel() {
    m_next = nullptr;
    m_cancelled.request_stop();
}

void LatestJob::abandon() {
    cancel();
    std::exchange(m_abandoned, {}).request_stop();
    startNext();
}

void LatestJob::finish() {
    while (m_busy) {
        m_thread = {};
        m_results.deliverNow();
    }
}

} // namespace shakedown
