#pragma once

#include "panels/viewport/renderer.h"
#include "panels/viewport/view.h"
#include "runner/protocol/mailbox.h"

#include <QThread>
#include <deque>

#include <latch>

namespace shakedown {

/// Renders off the GUI thread, as a software frame can take 100 ms. Without OpenGL, its frames have no image.
class RenderThread : public QObject {
    Q_OBJECT

public:
    RenderThread();
    ~RenderThread() override;

    [[nodiscard]] bool hasOpenGl() const { return m_surface != nullptr; }
    [[nodiscard]] bool busy() const { return m_busy; }
    /// Starts rendering a frame. Must not be called while `busy()`.
    void start(ViewRequest request);
    /// Waits for a frame. Call this on any thread but the GUI thread.
    ViewFrame renderNow(ViewRequest request);

signals:
    void finished(const shakedown::ViewFrame& frame);

private:
    /// Has the render thread do `task` after the earlier ones.
    void enqueue(std::function<void()> task);
    ViewFrame render(ViewRequest request);

    std::unique_ptr<QOffscreenSurface> m_surface = Renderer::makeSurface();
    QThread m_thread;
    Mailbox m_onThread;
    Mailbox m_frames;
    std::unique_ptr<Renderer> m_renderer; ///< The renderer, the composer and the tasks belong to the render thread.
    ViewComposer m_composer;
    std::deque<std::function<void()>> m_tasks;
    bool m_busy = false;
    std::latch m_hasStopped{1};
    std::latch m_mayEnd{1};
};

} // namespace shakedown
