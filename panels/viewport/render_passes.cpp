#include "panels/viewport/render_passes.h"

#include "panels/viewport/shaders.h"

#include <QOffscreenSurface>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QCameraSelector>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QPolygonOffset>
#include <Qt3DRender/QRasterMode>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QSortPolicy>
#include <Qt3DRender/QSubtreeEnabler>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <Qt3DRender/QPointSize>
#include <cmath>

namespace shakedown {
namespace {

using namespace Qt3DRender;

constexpr int shadowMapSize = 1024;
constexpr float shadowReach = 45; // Least distance that the shadow map covers around the target, in metres.

QFilterKey* passKey(const char* pass) {
    auto* key = new QFilterKey;
    key->setName("pass");
    key->setValue(pass);
    return key;
}

QTexture2D* texture(QAbstractTexture::TextureFormat format) {
    auto* made = new QTexture2D;
    made->setFormat(format);
    made->setSize(shadowMapSize, shadowMapSize);
    return made;
}

QRenderTargetSelector* targetBranch(QFrameGraphNode* parent, QAbstractTexture* colour, QAbstractTexture* depth) {
    auto* selector = new QRenderTargetSelector(parent);
    auto* target = new QRenderTarget(selector);
    for (const auto& [point, image] :
         {std::pair(QRenderTargetOutput::Color0, colour), std::pair(QRenderTargetOutput::Depth, depth)}) {
        if (!image)
            continue;
        auto* output = new QRenderTargetOutput(target);
        output->setAttachmentPoint(point);
        output->setTexture(image);
        target->addOutput(output);
    }
    selector->setTarget(target);
    auto* clear = new QClearBuffers(selector);
    clear->setBuffers(QClearBuffers::DepthBuffer); // No colour clear: the sky covers what the shapes do not.
    new QNoDraw(clear);
    return selector;
}

QRenderPassFilter* passBranch(QFrameGraphNode* parent, const char* pass) {
    auto* filter = new QRenderPassFilter(parent);
    filter->addMatch(passKey(pass));
    return filter;
}

QRenderPass* renderPass(const char* pass, const QByteArray& vertex, const QByteArray& fragment,
                        const QList<QRenderState*>& states = {}) {
    auto* program = new QShaderProgram;
    program->setVertexShaderCode(QByteArray(shaders::common) + vertex);
    program->setFragmentShaderCode(QByteArray(shaders::common) + fragment);
    auto* bothSides = new QCullFace;
    bothSides->setMode(QCullFace::NoCulling);
    auto* depthTest = new QDepthTest;
    depthTest->setDepthFunction(QDepthTest::LessOrEqual);
    auto* made = new QRenderPass;
    made->addFilterKey(passKey(pass));
    made->setShaderProgram(program);
    for (QRenderState* state : states + QList<QRenderState*>{bothSides, depthTest})
        made->addRenderState(state);
    return made;
}

QPolygonOffset* depthOffset(float amount) {
    auto* offset = new QPolygonOffset;
    offset->setScaleFactor(amount);
    offset->setDepthSteps(amount);
    return offset;
}

QList<QRenderState*> blending() {
    auto* factors = new QBlendEquationArguments;
    factors->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    factors->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    factors->setSourceAlpha(QBlendEquationArguments::Zero); // The image itself stays opaque.
    factors->setDestinationAlpha(QBlendEquationArguments::One);
    return {factors, new QBlendEquation, new QNoDepthMask};
}

/// The material is a child of the root, as it would otherwise be deleted with the first entity that uses it.
QMaterial* material(Qt3DCore::QEntity* root, const QList<QRenderPass*>& passes) {
    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    for (QRenderPass* pass : passes)
        technique->addRenderPass(pass);
    auto* made = new QMaterial(root);
    made->setEffect(new QEffect(made));
    made->effect()->addTechnique(technique);
    return made;
}

QMatrix4x4 qtMatrix(const glm::mat4& matrix) {
    return QMatrix4x4(glm::value_ptr(matrix)).transposed();
}

/// The shadow map's projection, over the ground ahead. It moves in whole texels, or shadow edges would shimmer.
glm::mat4 sunProjection(const Camera& camera, glm::vec3 towardSun, int side) {
    const float least = camera.sceneSize > 0 ? camera.sceneSize : shadowReach;
    const float wanted = camera.distance() * (camera.sceneSize > 0 ? 0.7F : 1.2F);
    const float reach = least * std::exp2(std::ceil(std::log2(std::max(wanted / least, 1.0F))));
    const glm::vec3 ahead = (camera.target - camera.eye) / camera.distance() * glm::vec3(1, 0, 1);
    const glm::mat4 view = glm::lookAt(glm::vec3(0), -towardSun, glm::vec3(0, 1, 0));
    const float texel = 2 * reach / static_cast<float>(side);
    const glm::vec3 centre =
        glm::floor(
            glm::vec3(view * glm::vec4(camera.target + ahead * reach * (camera.sceneSize > 0 ? 0.1F : 0.75F), 1)) /
            texel) *
        texel;
    return glm::ortho(centre.x - reach, centre.x + reach, centre.y - reach, centre.y + reach, -centre.z - 3 * reach,
                      -centre.z + 3 * reach) *
           view;
}

} // namespace

RenderPasses::RenderPasses(Qt3DCore::QEntity* root, QOffscreenSurface* surface)
    : m_surface(new QRenderSurfaceSelector), m_uniformHolder(new QTechniqueFilter(m_surface)),
      m_colour(texture(QAbstractTexture::RGBA8_UNorm)), m_depth(texture(QAbstractTexture::D24)) {
    m_surface->setSurface(surface);
    new QNoDraw(m_uniformHolder); // Qt3D hangs on a frame with no branch.
    m_switch = new QSubtreeEnabler(m_uniformHolder);
    auto* cameras = new QCameraSelector(new QViewport(m_switch));
    cameras->setCamera(m_sorter = new QCamera(root)); // Used only for sorting. The shaders get matrices from `aim`.

    QTexture2D* shadowMap = texture(QAbstractTexture::D24);
    m_shadowMap = shadowMap;
    shadowMap->setMagnificationFilter(QAbstractTexture::Linear);
    shadowMap->setMinificationFilter(QAbstractTexture::Linear);
    shadowMap->setComparisonMode(QAbstractTexture::CompareRefToTexture);
    shadowMap->setComparisonFunction(QAbstractTexture::CompareLessEqual);
    passBranch(targetBranch(cameras, nullptr, shadowMap), "shadow");
    setUniform("shadowMap", QVariant::fromValue(shadowMap));

    QRenderTargetSelector* picture = targetBranch(cameras, m_colour, m_depth);
    auto* nearestFirst = new QSortPolicy(passBranch(picture, "solid")); // Hidden surfaces are then never shaded.
    nearestFirst->setSortTypes(QList{QSortPolicy::FrontToBack});
    for (const char* pass : {"sky", "paint", "ghost"})
        passBranch(picture, pass);
    m_capture = new QRenderCapture(new QNoDraw(picture));

    auto* settings = new QRenderSettings(root);
    settings->setRenderPolicy(QRenderSettings::OnDemand);
    settings->setActiveFrameGraph(m_surface);
    root->addComponent(settings);
    makeMaterials(root);
}

void RenderPasses::makeMaterials(Qt3DCore::QEntity* root) {
    using namespace shaders;
    using enum Shape::Finish;
    m_materials[Solid] = material(root, {renderPass("shadow", depthVertex, depthFragment, {depthOffset(2.5F)}),
                                         renderPass("solid", surfaceVertex, litFragment)});
    m_materials[Ground] = material(root, {renderPass("solid", surfaceVertex, litFragment)});
    m_materials[Ghost] =
        material(root, {renderPass("ghost", surfaceVertex, ghostFragment, blending() << depthOffset(2))});
    m_materials[Paint] =
        material(root, {renderPass("paint", paintVertex, paintFragment, blending() << depthOffset(-2))});
    m_materials[Tint] = material(root, {renderPass("paint", tintVertex, tintFragment, blending() << depthOffset(-1))});
    const QByteArray textured = "#define TEXTURED\n";
    m_textured[Solid] = material(root, {renderPass("shadow", depthVertex, depthFragment, {depthOffset(2.5F)}),
                                        renderPass("solid", textured + surfaceVertex, textured + litFragment)});
    m_textured[Ground] = material(root, {renderPass("solid", textured + surfaceVertex, textured + litFragment)});
    m_materials[Lines] = material(root, {renderPass("paint", paintVertex, paintFragment, blending())});
    m_materials[Glass] = material(root, {renderPass("ghost", surfaceVertex, glassFragment, blending())});
    auto* edgesOnly = new QRasterMode;
    edgesOnly->setRasterMode(QRasterMode::Lines);
    m_materials[Wire] = material(root, {renderPass("ghost", paintVertex, wireFragment, blending() << edgesOnly)});
    auto* ownSize = new QPointSize;
    ownSize->setSizeMode(QPointSize::Programmable);
    m_materials[Points] = material(root, {renderPass("solid", pointVertex, pointFragment, {ownSize})});
    m_sky = material(root, {renderPass("sky", skyVertex, skyFragment)});
}

void RenderPasses::setUniform(const char* name, const QVariant& value) {
    QParameter*& uniform = m_uniforms[name];
    if (!uniform)
        m_uniformHolder->addParameter(uniform = new QParameter(name, value));
    uniform->setValue(value);
}

void RenderPasses::aim(const Camera& camera, QSize size, bool isMoving) {
    const int shadowSide = isMoving && size.height() < 700 ? shadowMapSize / 2 : shadowMapSize;
    m_shadowMap->setSize(shadowSide, shadowSide);
    m_surface->setExternalRenderTargetSize(size);
    m_colour->setSize(size.width(), size.height());
    m_depth->setSize(size.width(), size.height());

    const glm::vec3& towardSun = camera.towardSun;
    const glm::mat4 eyeToClip = camera.projection * glm::mat4(glm::mat3(camera.view));
    m_sorter->setPosition({camera.eye.x, camera.eye.y, camera.eye.z});
    m_sorter->setViewCenter({camera.target.x, camera.target.y, camera.target.z});
    setUniform("towardSun", QVector3D(towardSun.x, towardSun.y, towardSun.z));
    setUniform("eyeAt", QVector3D(camera.eye.x, camera.eye.y, camera.eye.z));
    setUniform("eyeToClip", qtMatrix(eyeToClip));
    setUniform("clipToEye", qtMatrix(glm::inverse(eyeToClip)));
    setUniform("worldToSun", qtMatrix(sunProjection(camera, towardSun, shadowSide)));
    setUniform("pixelsAtAMetre", camera.projection[1][1] * static_cast<float>(size.height()) / 2);
    setUniform("hazeRange", QVector2D(camera.distance() * 1.2F + 40, camera.distance() * 0.8F + 1000));

    const glm::mat4 rows = glm::transpose(camera.projection * camera.view);
    for (int side = 0; side < 6; ++side) {
        const glm::vec4 plane = rows[3] + rows[side / 2] * (side % 2 == 0 ? 1.0F : -1.0F);
        m_frustum.at(side) = plane / glm::length(glm::vec3(plane));
    }
    m_target = camera.target;
}

void RenderPasses::setDrawing(bool draws) {
    m_switch->setEnabled(draws);
}

bool RenderPasses::matters(glm::vec3 centre, float radius) const {
    constexpr float longestShadow = 20; // m
    const float reach = radius + (glm::distance(centre, m_target) < radius + 2 * shadowReach ? longestShadow : 0);
    return std::ranges::all_of(m_frustum,
                               [&](const glm::vec4& plane) { return glm::dot(plane, glm::vec4(centre, 1)) > -reach; });
}

} // namespace shakedown
