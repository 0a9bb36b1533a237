#include "panels/viewport/render_thread.h"

#include "core/platform/system.h"
#include "panels/viewport/flat_picture.h"
#include "panels/viewport/stroke_mesh.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <future>

namespace shakedown {

RenderThread::RenderThread() {
    m_onThread.moveToThread(&m_thread);
    // Do not clean up by a posted event: rendering delivers those, and would delete the renderer in mid-frame.
    const auto end = [this] {
        m_hasStopped.count_down();
        m_mayEnd.wait();
        m_renderer.reset();
    };
    connect(&m_thread, &QThread::finished, &m_onThread, end, Qt::DirectConnection);
    m_thread.start();
}

RenderThread::~RenderThread() {
    m_thread.quit();
    m_hasStopped.wait();
    // A new renderer posts a call to the GUI thread. Deliver it before the renderer is deleted.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
    m_mayEnd.count_down();
    m_thread.wait();
}

void RenderThread::start(ViewRequest request) {
    m_busy = true;
    enqueue([this, request = std::move(request)] {
        m_frames.post([this, frame = render(request)] {
            m_busy = false;
            emit finished(frame);
        });
    });
}

ViewFrame RenderThread::renderNow(ViewRequest request) {
    const auto frame = std::make_shared<std::promise<ViewFrame>>();
    enqueue([this, frame, request = std::move(request)] { frame->set_value(render(request)); });
    return frame->get_future().get();
}

void RenderThread::enqueue(std::function<void()> task) {
    m_onThread.post([this, task = std::move(task)] {
        m_tasks.push_back(task);
        if (m_tasks.size() > 1) // Rendering delivers posted events, so this may be inside an earlier task.
            return;
        for (; !m_tasks.empty(); m_tasks.pop_front())
            m_tasks.front()();
    });
}

ViewFrame RenderThread::render(ViewRequest request) {
    const bool hasWorld = request.outcome->simulated->world != nullptr;
    ViewFrame frame = m_composer.compose(std::move(request), hasOpenGl() || hasWorld);
    if (frame.drawing.flat)
        frame.image = flatPictureOf(frame);
    if (!hasOpenGl() || frame.drawing.flat)
        return frame;
    if (!m_renderer) {
        m_renderer = std::make_unique<Renderer>(m_surface.get());
        platform::yieldRendering();
    }
    QElapsedTimer timer;
    timer.start();
    std::vector<Shape> shapes = shapesOfStrokes(frame.drawing.strokes, frame.camera, frame.request.pixels.height());
    shapes.insert(shapes.end(), frame.drawing.shapes.begin(), frame.drawing.shapes.end());
    frame.image =
        m_renderer->render(shapes, frame.camera, frame.request.pixels * frame.request.quality, frame.request.isMoving);
    frame.seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    frame.image.reinterpretAsFormat(QImage::Format_RGB32);
    if (frame.image.size() != frame.request.pixels && !frame.image.isNull())
        frame.image = frame.image.scaled(frame.request.pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    return frame;
}

} // namespace shakedown
