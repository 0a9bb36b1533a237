#include "panels/viewport/renderer.h"

#include "panels/viewport/render_passes.h"
#include "panels/viewport/textured_material.h"

#include <QCoreApplication>
#include <QOpenGLContext>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DCore/QTransform>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>

#include <glm/gtc/type_ptr.hpp>

#include <Qt3DRender/QParameter>
#include <utility>

namespace shakedown {
namespace rendering { // Named, as `World` has members of these types.

using Qt3DCore::QAttribute;

template <class Item>
QByteArray bytesOf(const std::vector<Item>& items, std::size_t most = SIZE_MAX) {
    return {reinterpret_cast<const char*>(items.data()),
            static_cast<qsizetype>(std::min(items.size(), most) * sizeof(Item))};
}

/// A shape's Qt3D entity, kept from frame to frame. It uploads its mesh only when visible and the mesh has changed.
class Actor {
public:
    Actor(Qt3DCore::QEntity* root, Qt3DRender::QMaterial* material, Shape::Finish finish, bool hasUvs = false)
        : m_entity(new Qt3DCore::QEntity(root)), m_transform(new Qt3DCore::QTransform) {
        auto* geometry = new Qt3DCore::QGeometry(m_entity.get());
        auto* vertices = new Qt3DCore::QBuffer(geometry);
        m_positions = new QAttribute(vertices, "vertexPosition", QAttribute::Float, 3, 0, 0, sizeof(Mesh::Vertex));
        m_colours =
            new QAttribute(vertices, "vertexColor", QAttribute::Float, 3, 0, sizeof(glm::vec3), sizeof(Mesh::Vertex));
        geometry->addAttribute(m_positions);
        geometry->addAttribute(m_colours);
        if (hasUvs)
            geometry->addAttribute(
                m_uvs = new QAttribute(new Qt3DCore::QBuffer(geometry), "vertexTexCoord", QAttribute::Float, 2, 0));
        if (finish == Shape::Finish::Lines)
            m_drawer->setPrimitiveType(Qt3DRender::QGeometryRenderer::Lines);
        if (finish == Shape::Finish::Points) { // Each point cloud needs its own material, for its own spacing.
            m_drawer->setPrimitiveType(Qt3DRender::QGeometryRenderer::Points);
            Qt3DRender::QEffect* effect = material->effect();
            material = new Qt3DRender::QMaterial;
            material->setEffect(effect);
            material->addParameter(m_spacing = new Qt3DRender::QParameter("spacing", 1.0F));
        } else {
            m_indices = new QAttribute(new Qt3DCore::QBuffer(geometry), QAttribute::UnsignedInt, 1, 0);
            m_indices->setAttributeType(QAttribute::IndexAttribute);
            geometry->addAttribute(m_indices);
        }
        m_drawer->setGeometry(geometry); // Last: Qt3D misses what is added to a geometry that is already in use.
        m_entity->addComponent(m_drawer);
        m_entity->addComponent(m_transform);
        m_entity->addComponent(material);
    }

    void show(const std::shared_ptr<const Mesh>& mesh, const glm::mat4& pose) {
        m_entity->setEnabled(true);
        if (std::exchange(m_pose, pose) != pose)
            m_transform->setMatrix(QMatrix4x4(glm::value_ptr(pose)).transposed());
        if (std::exchange(m_mesh, mesh) == mesh)
            return;
        m_positions->buffer()->setData(bytesOf(mesh->vertices));
        m_indices->buffer()->setData(bytesOf(mesh->indices));
        m_positions->setCount(mesh->vertices.size());
        m_colours->setCount(mesh->vertices.size());
        m_indices->setCount(mesh->indices.size());
        if (m_uvs) {
            m_uvs->buffer()->setData(bytesOf(mesh->uvs));
            m_uvs->setCount(mesh->uvs.size());
        }
    }
    /// Shows the first `count` points. Uploads at most twice that many, so a far corner of a large scan costs little.
    void showPoints(const std::shared_ptr<const Mesh>& mesh, std::size_t count, float spacing) {
        m_entity->setEnabled(true);
        m_spacing->setValue(spacing);
        m_drawer->setVertexCount(static_cast<int>(count));
        if (std::exchange(m_mesh, mesh) == mesh && count <= m_positions->count())
            return;
        const std::size_t kept = std::min(2 * count, mesh->vertices.size());
        m_positions->buffer()->setData(bytesOf(mesh->vertices, kept));
        m_positions->setCount(kept);
        m_colours->setCount(kept);
    }

    void hide() { m_entity->setEnabled(false); }

private:
    std::unique_ptr<Qt3DCore::QEntity> m_entity;
    Qt3DCore::QTransform* m_transform;
    QAttribute* m_positions;
    QAttribute* m_colours;
    QAttribute* m_indices = nullptr;
    QAttribute* m_uvs = nullptr;
    Qt3DRender::QGeometryRenderer* m_drawer = new Qt3DRender::QGeometryRenderer;
    Qt3DRender::QParameter* m_spacing = nullptr;
    std::shared_ptr<const Mesh> m_mesh;
    glm::mat4 m_pose{1};
};

/// The bounding sphere of a mesh.
struct Bounds {
    std::shared_ptr<const Mesh> mesh;
    glm::vec3 centre{};
    float radius = 0;
    float area = 0; ///< Area of the bounding box seen from above, in m².
};

Bounds boundsOf(const std::shared_ptr<const Mesh>& mesh) {
    glm::vec3 low = mesh->vertices.front().position;
    glm::vec3 high = low;
    for (const Mesh::Vertex& vertex : mesh->vertices) {
        low = glm::min(low, vertex.position);
        high = glm::max(high, vertex.position);
    }
    return {mesh, (low + high) / 2.0F, glm::distance(low, high) / 2, (high.x - low.x) * (high.z - low.z)};
}

struct Slot {
    Bounds bounds;
    std::optional<Actor> actor; ///< Made when the shape is first seen.
    std::size_t lastListed = 0;
    bool seen = false;
};

} // namespace rendering

/// Divides a frame's budget of points among the visible point clouds, by how large each looks.
static void showPoints(const std::vector<rendering::Slot*>& shown, const Camera& camera, QSize size) {
    const double budget = std::clamp(size.width() * size.height() / 3.0, 40'000.0, 600'000.0);
    const auto weightOf = [&](const rendering::Bounds& bounds) {
        const double away =
            std::max(glm::distance(bounds.centre, camera.eye) - bounds.radius / 2, bounds.radius / 2 + 1e-3F);
        return (bounds.area + 1e-3) / away / away;
    };
    double total = 0;
    for (const rendering::Slot* slot : shown)
        total += weightOf(slot->bounds);
    for (rendering::Slot* slot : shown) {
        const rendering::Bounds& bounds = slot->bounds;
        const std::size_t count =
            std::min(static_cast<std::size_t>(budget * weightOf(bounds) / total) + 1, bounds.mesh->vertices.size());
        slot->actor->showPoints(bounds.mesh, count, 1.7F * std::sqrt(bounds.area / static_cast<float>(count)));
    }
}

using rendering::Actor, rendering::Slot;

struct Renderer::World {
    explicit World(QOffscreenSurface* surface) : root(new Qt3DCore::QEntity), passes(root.data(), surface) {}

    Qt3DCore::QAspectEngine engine;
    Qt3DCore::QEntityPtr root;
    RenderPasses passes;
    std::optional<Actor> sky;
    std::map<std::pair<std::string, Shape::Finish>, Slot> places;
    std::size_t frame = 0;
    unsigned finishesDrawn = 0; ///< One bit for each `Shape::Finish` drawn so far.

    /// Gives the slot its actor. Returns whether that has a texture.
    bool addActor(Slot& slot, const Shape& shape) const {
        const Qt3DRender::QMaterial* plain = shape.mesh->texture ? passes.texturedMaterialFor(shape.finish) : nullptr;
        Qt3DRender::QMaterial* own = plain ? texturedMaterial(*plain, *shape.mesh->texture) : nullptr;
        slot.actor.emplace(root.data(), own ? own : passes.materialFor(shape.finish), shape.finish, own != nullptr);
        return own != nullptr;
    }

    QImage capture() {
        constexpr int mostPasses = 20; // A capture normally takes two: one to draw, and one to deliver.
        const std::unique_ptr<Qt3DRender::QRenderCaptureReply> reply(passes.capture()->requestCapture());
        for (int pass = 0; pass < mostPasses && !reply->isComplete(); ++pass) {
            passes.setDrawing(pass % 2 == 0);
            engine.processFrame();
        }
        return reply->isComplete() ? reply->image() : QImage();
    }
};

std::unique_ptr<QOffscreenSurface> Renderer::makeSurface() {
    qputenv("QT3D_RENDERER", "opengl"); // The default, RHI, silently drops GLSL 3.30 materials.
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QOpenGLContext probe;
    probe.setFormat(format);
    if (!probe.create() || probe.isOpenGLES() || probe.format().version() < qMakePair(3, 3))
        return nullptr;
    QSurfaceFormat::setDefaultFormat(format);
    auto surface = std::make_unique<QOffscreenSurface>();
    surface->setFormat(format);
    surface->create();
    return surface->isValid() ? std::move(surface) : nullptr;
}

Renderer::Renderer(QOffscreenSurface* surface) : m_world(std::make_unique<World>(surface)) {
    Mesh screen;
    screen.addQuad({-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {});
    m_world->sky.emplace(m_world->root.data(), m_world->passes.skyMaterial(), Shape::Finish::Solid)
        .show(std::make_shared<const Mesh>(screen), glm::mat4(1));
    m_world->engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
    m_world->engine.registerAspect(new Qt3DCore::QCoreAspect);
    m_world->engine.registerAspect(new Qt3DRender::QRenderAspect(Qt3DRender::QRenderAspect::Automatic));
    m_world->engine.setRootEntity(m_world->root);
}

Renderer::~Renderer() {
    m_world->engine.setRootEntity({});
}

QImage Renderer::render(const std::vector<Shape>& shapes, const Camera& camera, QSize size, bool isMoving) {
    constexpr std::size_t keptForFrames = 300;
    World& world = *m_world;
    world.passes.aim(camera, size, isMoving);
    ++world.frame;
    const unsigned drawnBefore = world.finishesDrawn;
    bool hasNewTexture = false;
    std::vector<Slot*> points;
    for (const Shape& shape : shapes) {
        const bool isPoints = shape.finish == Shape::Finish::Points;
        if (shape.mesh->vertices.empty() || (!isPoints && shape.mesh->indices.empty()))
            continue;
        Slot& slot = world.places[{shape.id, shape.finish}];
        if (slot.bounds.mesh && slot.bounds.mesh->texture != shape.mesh->texture)
            slot.actor.reset();
        if (slot.bounds.mesh != shape.mesh)
            slot.bounds = rendering::boundsOf(shape.mesh);
        slot.lastListed = world.frame;
        const glm::vec3 centre = shape.pose * glm::vec4(slot.bounds.centre, 1);
        const float beyond = glm::distance(centre, camera.eye) - slot.bounds.radius - camera.distance() * 1.5F;
        slot.seen = (shape.fadesBeyond == 0 || beyond < shape.fadesBeyond) &&
                    world.passes.matters(centre, slot.bounds.radius * glm::length(glm::vec3(shape.pose[0])));
        if (!slot.seen)
            continue;
        hasNewTexture |= !slot.actor && world.addActor(slot, shape);
        isPoints ? points.push_back(&slot) : slot.actor->show(shape.mesh, shape.pose);
        world.finishesDrawn |= 1U << static_cast<unsigned>(shape.finish);
    }
    showPoints(points, camera, size);
    std::erase_if(world.places,
                  [&](const auto& entry) { return entry.second.lastListed + keptForFrames < world.frame; });
    for (auto& [key, slot] : world.places)
        if (slot.actor && (!slot.seen || slot.lastListed != world.frame))
            slot.actor->hide();
    QCoreApplication::sendPostedEvents(); // Qt3D finishes making new nodes in posted events.
    if (world.frame == 1 || world.finishesDrawn != drawnBefore ||
        hasNewTexture) // A new shader shows only from its second frame.
        world.capture();
    return world.capture();
}

} // namespace shakedown
