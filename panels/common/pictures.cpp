#include "panels/common/pictures.h"

#include "core/base/files.h"
#include "core/base/png_mark.h"
#include "panels/common/prompts.h"
#include "panels/common/widgets.h"
#include "runner/write/authorship.h"

#include <qcustomplot.h>

namespace shakedown {

PictureMaker pictureOf(QCustomPlot& plot) {
    return [&plot](QPaintDevice& device, bool isVector) {
        QCPPainter painter(&device);
        painter.setMode(QCPPainter::pmVectorized, isVector);
        plot.toPainter(&painter, plot.width(), plot.height());
    };
}

PictureMaker pictureOf(QGraphicsView& chart) {
    return [&chart](QPaintDevice& device, bool /*isVector*/) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        chart.render(&painter, chart.rect());
    };
}

QString suggestedFile(const Workbench& workbench, const QString& ending) {
    const QFileInfo open(qt(workbench.setup()->opening.file));
    return open.absoluteDir().filePath(open.baseName() + ending);
}

std::string pngOf(const QImage& image) {
    QBuffer png;
    image.save(&png, "PNG");
    return withPngMark(png.data().toStdString());
}

void savePicture(QWidget& plot, const PictureMaker& make, Workbench& workbench) {
    const std::string file = askWhereToSave(&plot, "Save the Plot", suggestedFile(workbench, ".png"),
                                            "PNG picture (*.png);;PDF document (*.pdf)")
                                 .toStdString();
    if (file.empty())
        return;
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (extensionOf(file) == ".pdf") {
        QPdfWriter page(&bytes);
        page.setCreator(authorMark);
        page.setResolution(plot.logicalDpiX());
        page.setPageSize(
            QPageSize(QSizeF(plot.size()) / plot.logicalDpiX(), QPageSize::Inch, {}, QPageSize::ExactMatch));
        page.setPageMargins({});
        make(page, true);
    } else if (extensionOf(file) == ".png") {
        QImage image(plot.size() * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        make(image, false);
        bytes.write(QByteArray::fromStdString(pngOf(image)));
    } else {
        emit workbench.refused({{file}, "a plot is saved as PNG or PDF; end the name in .png or .pdf"});
        return;
    }
    workbench.write(file, [file, content = bytes.data().toStdString()](const WriteRules& rules, const Job&) {
        writeOutput(rules, file, content);
    });
}

} // namespace shakedown
