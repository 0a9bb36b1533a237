#include "workbench/runs.h"

#include "core/run/recorder.h"

#include <QCoreApplication>

#include <atomic>

namespace shakedown {

Runs::Runs() {
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1);
}

Runs::~Runs() {
    m_stop.request_stop();
    m_thread.waitForDone();
}

void Runs::deliver(const std::stop_token& stop, std::function<void()> action) {
    const auto unlessCancelled = [stop, action = std::move(action)] {
        if (!stop.stop_requested())
            action();
    };
    QMetaObject::invokeMethod(this, unlessCancelled, Qt::QueuedConnection);
}

void Runs::show(std::shared_ptr<const Outcome> outcome) {
    m_current = std::move(outcome);
    emit changed();
}

void Runs::request(std::shared_ptr<const Setup> setup) {
    m_next = std::move(setup);
    if (m_live) // A drive belongs to one set of constants, so an edit ends it.
        m_live->finish();
    else if (!m_busy)
        startNext();
}

void Runs::startNext() {
    m_busy = m_next != nullptr;
    if (!m_busy)
        return;
    m_thread.start([this, setup = std::exchange(m_next, nullptr), stop = m_stop.get_token()] {
        const auto outcome = std::make_shared<const Outcome>(m_pipeline.run(setup, stop));
        deliver(stop, [this, outcome] {
            startNext();
            show(outcome);
        });
    });
}

void Runs::play(const std::shared_ptr<const Setup>& setup) {
    std::exchange(m_stop, {}).request_stop();
    m_next = setup;
    m_busy = true;
    m_live = std::make_shared<LiveInputs>(setup->simulation->source->inputs(), setup->scene.rate);
    m_thread.start([this, setup, live = m_live, stop = m_stop.get_token()] {
        Recorder recorder(true);
        const auto unseen =
            std::make_shared<std::atomic_bool>(false); // A slow window skips frames; it does not queue them.
        live->onProgress([&] {
            if (unseen->exchange(true))
                return;
            const auto outcome =
                std::make_shared<const Outcome>(evaluate(setup, std::make_shared<const Run>(recorder.snapshot(false))));
            deliver(stop, [this, outcome, unseen] {
                show(outcome);
                *unseen = false;
            });
        });
        RunRequest request = setup->request();
        request.inputs = live.get();
        setup->simulation->source->run(request, recorder, stop);
        deliver(stop, [this, live] {
            m_live.reset();
            emit playingChanged();
            emit played(live->drive());
            startNext();
        });
    });
    emit playingChanged();
}

void Runs::setPinned(bool pinned) {
    m_pinned = pinned ? m_current : nullptr;
    emit changed();
}

void Runs::clear() {
    std::exchange(m_stop, {}).request_stop();
    m_next.reset();
    m_pinned.reset();
    m_busy = false;
    if (std::exchange(m_live, nullptr))
        emit playingChanged();
    show(nullptr);
}

void Runs::finish() {
    if (m_live)
        m_live->finish();
    while (m_busy) {
        m_thread.waitForDone();
        QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    }
}

} // namespace shakedown
