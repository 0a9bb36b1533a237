#pragma once

#include "panels/viewport/renderer.h"
#include "panels/viewport/view.h"
#include "runner/protocol/mailbox.h"

#include <QThread>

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

signals:
    void finished(const shakedown::ViewFrame& frame);

private:
    ViewFrame render(ViewRequest request);

    std::unique_ptr<QOffscreenSurface> m_surface = Renderer::makeSurface();
    QThread m_thread;
    Mailbox m_onThread;
    Mailbox m_frames;
    std::unique_ptr<Renderer> m_renderer; ///< The renderer and the composer belong to the render thread.
    ViewComposer m_composer;
    bool m_busy = false;
    std::latch m_hasStopped{1};
    std::latch m_mayEnd{1};
};

} // namespace shakedown
