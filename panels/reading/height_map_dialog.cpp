#include "panels/reading/height_map_dialog.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "panels/common/widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>

namespace shakedown {

std::optional<HeightMapSettings> askAboutHeightMap(QWidget* parent, const std::string& file) {
    const GreyImage image = readGreyPng(readBytes(file, limits::meshBytes), file, limits::meshTriangles / 2);
    QDialog dialog(parent);
    dialog.setWindowTitle("Open " + qt(fileNameOf(file)) + " as Terrain");

    auto* picture = new QLabel;
    picture->setPixmap(QPixmap::fromImage(QImage(reinterpret_cast<const uchar*>(image.levels.data()), image.size.x,
                                                 image.size.y, 2L * image.size.x, QImage::Format_Grayscale16)
                                              .scaled(200, 200, Qt::KeepAspectRatio, Qt::SmoothTransformation)));
    auto* form = new QFormLayout;
    const auto addField = [&](const QString& label, double least, double value) {
        auto* field = new QDoubleSpinBox;
        field->setObjectName(label);
        field->setRange(least, 1e6);
        field->setSuffix(" m");
        field->setValue(value);
        form->addRow(plainLabel(label, "muted"), field);
        return field;
    };
    const std::array fields{addField("Width", 0.01, image.size.x - 1), addField("Depth", 0.01, image.size.y - 1),
                            addField("Height of black", -1e6, 0), addField("Height of white", -1e6, 10)};
    auto* sides = new QHBoxLayout;
    sides->setSpacing(16);
    sides->addWidget(picture);
    sides->addLayout(form);

    auto* buttons = new QDialogButtonBox;
    buttons->addButton("Cancel", QDialogButtonBox::RejectRole)->setAutoDefault(false);
    buttons->addButton("Open", QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QVBoxLayout* layout = panelLayout(&dialog, 14);
    layout->setSpacing(12);
    layout->addWidget(
        wrappingLabel(QString("This height map has %1 by %2 pixels. Give the size that it has in your game.")
                          .arg(image.size.x)
                          .arg(image.size.y),
                      "muted"));
    layout->addLayout(sides);
    layout->addWidget(buttons);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return HeightMapSettings{{fields[0]->value(), fields[1]->value()}, {fields[2]->value(), fields[3]->value()}};
}

} // namespace shakedown
