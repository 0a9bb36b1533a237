#include "runner/protocol/mailbox.h"

#include <QCoreApplication>

namespace shakedown {

void Mailbox::post(std::function<void()> work) {
    const std::scoped_lock lock(m_mutex);
    m_waiting.push_back(std::move(work));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void Mailbox::deliverNow() {
    QCoreApplication::sendPostedEvents(this, QEvent::User);
}

void Mailbox::customEvent(QEvent* /*event*/) {
    std::unique_lock lock(m_mutex);
    const std::function<void()> work = std::move(m_waiting.front());
    m_waiting.pop_front();
    lock.unlock();
    work();
}

} // namespace shakedown
