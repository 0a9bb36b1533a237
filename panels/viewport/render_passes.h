#pragma once

#include "core/draw/drawing.h"
#include "panels/viewport/camera.h"

#include <QSize>

#include <map>

class QOffscreenSurface;

namespace Qt3DCore {
class QEntity;
}
namespace Qt3DRender {
class QAbstractTexture;
class QCamera;
class QMaterial;
class QParameter;
class QRenderCapture;
class QRenderSurfaceSelector;
class QSubtreeEnabler;
class QTechniqueFilter;
} // namespace Qt3DRender

namespace shakedown {

/// The Qt3D frame graph and its materials. It renders a shadow map, solid shapes, the sky behind them, and then
/// transparent shapes, into a texture that is read back. `root` owns every node.
class RenderPasses {
public:
    RenderPasses(Qt3DCore::QEntity* root, QOffscreenSurface* surface);

    void aim(const Camera& camera, QSize size, bool isMoving);
    [[nodiscard]] Qt3DRender::QMaterial* materialFor(Shape::Finish finish) const { return m_materials.at(finish); }
    /// Null for a finish that shows no texture. It needs the parameters `picture` and `tint`.
    [[nodiscard]] Qt3DRender::QMaterial* texturedMaterialFor(Shape::Finish finish) const {
        return m_textured.contains(finish) ? m_textured.at(finish) : nullptr;
    }
    [[nodiscard]] Qt3DRender::QMaterial* skyMaterial() const { return m_sky; }
    [[nodiscard]] Qt3DRender::QRenderCapture* capture() const { return m_capture; }
    /// Without drawing, a frame of Qt3D only delivers what the last one captured.
    void setDrawing(bool draws);
    /// Whether a sphere is visible, or can cast a shadow on anything visible, for the camera last given to `aim`.
    [[nodiscard]] bool matters(glm::vec3 centre, float radius) const;

private:
    void makeMaterials(Qt3DCore::QEntity* root);
    void setUniform(const char* name, const QVariant& value);

    Qt3DRender::QRenderSurfaceSelector* m_surface;
    Qt3DRender::QTechniqueFilter* m_uniformHolder;
    Qt3DRender::QSubtreeEnabler* m_switch = nullptr;
    Qt3DRender::QRenderCapture* m_capture;
    Qt3DRender::QCamera* m_sorter;
    Qt3DRender::QAbstractTexture* m_colour;
    Qt3DRender::QAbstractTexture* m_depth;
    Qt3DRender::QAbstractTexture* m_shadowMap = nullptr;
    Qt3DRender::QMaterial* m_sky = nullptr;
    std::map<Shape::Finish, Qt3DRender::QMaterial*> m_materials;
    std::map<Shape::Finish, Qt3DRender::QMaterial*> m_textured;
    std::map<std::string, Qt3DRender::QParameter*> m_uniforms;
    std::array<glm::vec4, 6> m_frustum{};
    glm::vec3 m_target{};
};

} // namespace shakedown
