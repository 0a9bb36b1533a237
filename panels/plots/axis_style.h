#pragma once

#include "core/telemetry/chunked.h"

#include <qcustomplot.h>

// The look that every QCustomPlot axis shares.
namespace shakedown {

/// Styles the axis for the theme. Writes `unit` after each number, which saves the height of an axis title.
void styleAxis(QCPAxis& axis, const std::string& unit, QFont font);
QSharedPointer<QCPAxisTicker> unitTicker(const std::string& unit);
/// An axis range that covers `extent`, with a little room at both ends.
QCPRange paddedRange(const Extent<double>& extent);

} // namespace shakedown
