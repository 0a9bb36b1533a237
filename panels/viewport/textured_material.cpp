#include "panels/viewport/textured_material.h"

#include <QPainter>
#include <QVector4D>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QTexture>

namespace shakedown {

namespace {

class PictureImage final : public Qt3DRender::QPaintedTextureImage {
public:
    explicit PictureImage(QImage picture) : m_picture(std::move(picture)) {
        setSize(m_picture.size());
        update();
    }

protected:
    void paint(QPainter* painter) override {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        painter->drawImage(0, 0, m_picture);
    }

private:
    QImage m_picture;
};

} // namespace

Qt3DRender::QMaterial* texturedMaterial(const Qt3DRender::QMaterial& plain, const Texture& texture) {
    using namespace Qt3DRender;
    constexpr int largestSide = 1024; // Pixels. A track may have a hundred textures.
    QImage picture = texture.file.empty() ? QImage::fromData(QByteArrayView(texture.bytes))
                                          : QImage(QString::fromStdString(texture.file));
    if (picture.isNull())
        return nullptr;
    picture = picture.scaled(picture.size().boundedTo({largestSide, largestSide}), Qt::IgnoreAspectRatio,
                             Qt::SmoothTransformation);
    auto* sampled = new QTexture2D;
    sampled->setGenerateMipMaps(true);
    sampled->setMinificationFilter(QAbstractTexture::LinearMipMapNearest);
    sampled->setMagnificationFilter(QAbstractTexture::Linear);
    sampled->setWrapMode(QTextureWrapMode(QTextureWrapMode::Repeat));
    sampled->addTextureImage(new PictureImage(std::move(picture)));
    auto* material = new QMaterial;
    material->setEffect(plain.effect());
    material->addParameter(new QParameter("picture", sampled));
    material->addParameter(
        new QParameter("tint", QVector4D(texture.tint.r, texture.tint.g, texture.tint.b, texture.hasHoles ? 0.4F : 0)));
    return material;
}

} // namespace shakedown
