#pragma once

#include <QObject>

#include <deque>
#include <functional>
#include <mutex>

namespace shakedown {

/// Takes work from any thread, and runs it in order on the mailbox's thread. Work that is left at destruction is
/// dropped. The queue is our own, because ThreadSanitizer cannot see the locks in Qt's queue.
class Mailbox final : public QObject {
public:
    using QObject::QObject;

    void post(std::function<void()> work);
    /// Runs the posted work without waiting for the event loop.
    void deliverNow();

private:
    void customEvent(QEvent* event) override;

    std::mutex m_mutex;
    std::deque<std::function<void()>> m_waiting; ///< One Qt event has been posted for each item.
};

} // namespace shakedown
