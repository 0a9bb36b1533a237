#include "panels/viewport/view_saving.h"

#include "panels/common/pictures.h"
#include "panels/common/prompts.h"
#include "panels/viewport/overlay.h"
#include "runner/write/output_files.h"

#include <QPainter>
#include <webp/encode.h>
#include <webp/mux.h>

namespace shakedown {

namespace {

constexpr int clipFrameMilliseconds = 40;
constexpr int longestClipSeconds = 30;

/// The picture with its overlay, which is laid out for `size`.
QImage wholePictureOf(const ViewFrame& frame, QSize size, const std::string& file) {
    if (frame.image.isNull())
        throw InputError({file}, "there is no picture to save, as OpenGL 3.3 is not available here");
    QImage image = frame.image.convertToFormat(QImage::Format_RGB32);
    image.setDevicePixelRatio(1.0 * image.width() / size.width());
    QPainter painter(&image);
    paintOverlay(painter, frame, size, frame.request.outcome->run, frame.request.time);
    return image;
}

std::string webpOf(int frames, const std::function<QImage(int)>& pictureAt, const std::string& file, const Job& job) {
    const auto require = [&](int succeeded) {
        if (succeeded == 0 || job.cancelled())
            throw InputError({file},
                             job.cancelled() ? "cancelled, so it was left as it is" : "the clip could not be encoded");
    };
    WebPConfig config;
    require(WebPConfigInit(&config));
    config.quality = 80;
    config.method = 2;
    std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder(nullptr, WebPAnimEncoderDelete);
    for (int frame = 0; frame < frames; ++frame) {
        QImage image = pictureAt(frame);
        if (!encoder)
            encoder.reset(WebPAnimEncoderNew(image.width(), image.height(), nullptr));
        WebPPicture picture;
        require(WebPPictureInit(&picture));
        picture.use_argb = 1;
        picture.width = picture.argb_stride = image.width();
        picture.height = image.height();
        picture.argb = reinterpret_cast<std::uint32_t*>(image.bits());
        require(WebPAnimEncoderAdd(encoder.get(), &picture, frame * clipFrameMilliseconds, &config));
        job.report((frame + 1.0) / frames);
    }
    WebPData data{};
    require(WebPAnimEncoderAdd(encoder.get(), nullptr, frames * clipFrameMilliseconds, nullptr));
    require(WebPAnimEncoderAssemble(encoder.get(), &data));
    std::string bytes(reinterpret_cast<const char*>(data.bytes), data.size);
    WebPDataClear(&data);
    return bytes;
}

} // namespace

void saveViewPicture(QWidget& view, Workbench& workbench, RenderThread& renderer, ViewRequest request) {
    const std::string file =
        askWhereToSave(&view, "Save the View", suggestedFile(workbench, ".png"), "PNG picture (*.png)").toStdString();
    request.pixels = view.size() * 2;
    if (!file.empty())
        workbench.write(file, [=, &renderer, size = view.size()](const WriteRules& rules, const Job&) {
            writeOutput(rules, file, pngOf(wholePictureOf(renderer.renderNow(request), size, file)));
        });
}

void saveViewClip(QWidget& view, Workbench& workbench, RenderThread& renderer, ViewRequest request) {
    const TimeCursor& cursor = workbench.cursor();
    const double end = std::min(cursor.time() + 5 * cursor.speed(), cursor.whole().high);
    Range span = cursor.second() ? cursor.range() : Range{std::max(end - 5 * cursor.speed(), cursor.whole().low), end};
    if (cursor.looping() && cursor.loop().width() > 0)
        span = cursor.loop();
    if (span.width() / cursor.speed() > longestClipSeconds)
        return emit workbench.refused({{},
                                       "A clip lasts " + std::to_string(longestClipSeconds) +
                                           " s at most. Loop a shorter range, or play faster."});
    const double step = cursor.speed() * clipFrameMilliseconds / 1000;
    const std::string file =
        askWhereToSave(&view, "Save a Clip", suggestedFile(workbench, ".webp"), "Animated WebP (*.webp)").toStdString();
    request.pixels = view.size();
    if (!file.empty())
        workbench.write(file, [=, &renderer](const WriteRules& rules, const Job& job) mutable {
            const auto pictureAt = [&](int frame) {
                request.time = span.low + frame * step;
                return wholePictureOf(renderer.renderNow(request), request.pixels, file);
            };
            writeOutput(rules, file, webpOf(static_cast<int>(span.width() / step) + 1, pictureAt, file, job));
        });
}

} // namespace shakedown
