#pragma once

#include "core/draw/drawing.h"
#include "panels/viewport/camera.h"

#include <QImage>
#include <QOffscreenSurface>

namespace shakedown {

/// Turns shapes into a picture, with Qt3D and no window. Make, use and delete it on one thread.
class Renderer {
public:
    /// Call this on the GUI thread. Returns null if OpenGL 3.3 is missing, as Qt3D would then hang or crash.
    static std::unique_ptr<QOffscreenSurface> makeSurface();

    explicit Renderer(QOffscreenSurface* surface);
    ~Renderer();

    /// Blocks until the frame is rendered. The image is null if Qt3D gave none.
    QImage render(const std::vector<Shape>& shapes, const Camera& camera, QSize size, bool isMoving);

private:
    struct World;
    std::unique_ptr<World> m_world;
};

} // namespace shakedown
