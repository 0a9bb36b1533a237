#pragma once

#include "workbench/workbench.h"

#include <QWidget>

class QCustomPlot;
class QGraphicsView;

// Saving a plot as it is shown: as PNG at twice its size, or as PDF with lines and text.
namespace shakedown {

/// Draws over the whole of a device that has the plot's size.
using PictureMaker = std::function<void(QPaintDevice& device, bool isVector)>;
PictureMaker pictureOf(QCustomPlot& plot);
PictureMaker pictureOf(QGraphicsView& chart);

/// Encodes the image as PNG, with the mark that identifies the file as written by Shakedown.
std::string pngOf(const QImage& image);

/// Asks for a file name, and saves the plot to that file.
void savePicture(QWidget& plot, const PictureMaker& make, Workbench& workbench);

/// The open file's path, with its extension replaced by `ending`.
QString suggestedFile(const Workbench& workbench, const QString& ending);

} // namespace shakedown
