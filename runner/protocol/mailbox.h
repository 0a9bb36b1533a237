#pragma once

#include <QObject>

#include <deque>
#include <functional>
#include <mutex>

namespace shakedown {

/// Takes work from any thread, and runs it in order on its own. What is left when it goes is dropped. It has a queue of
/// its own because ThreadSanitizer cannot see the locks in Qt's.
class Mailbox final : public QObject {
public:
    using QObject::QObject;

    void post(std::function<void()> work);
    /// Without waiting for the event loop.
    void deliverNow();

private:
    void customEvent(QEvent* event) override;

    std::mutex m_mutex;
    std::deque<std::function<void()>> m_waiting; ///< An event has been posted for each.
};

} // namespace shakedown
