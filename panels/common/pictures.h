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

/// With the mark that tells it for ours.
std::string pngOf(const QImage& image);

/// Asks for a file, and writes it.
void savePicture(QWidget& plot, const PictureMaker& make, Workbench& workbench);

/// A name beside the open file, with `ending` for its extension.
QString suggestedFile(const Workbench& workbench, const QString& ending);

} // namespace shakedown
