#pragma once

#include "core/tuning/tunable.h"

#include <QCategoryAxis>
#include <QChart>

namespace shakedown {

// Helpers that give Qt Charts the look of the theme.

/// Removes the chart's legend, frame and margins.
void makePlain(QChart& chart);
/// Removes the chart's series and axes, and gives it the current theme's background.
void clearChart(QChart& chart);
/// An axis with the given labels. Qt Charts' own would follow the locale, and it reads a user's text as HTML.
QCategoryAxis* labelledAxis(Range range, const std::vector<std::pair<double, std::string>>& labels, QFont font);
std::vector<std::pair<double, std::string>> roundLabels(Range range, int count, const std::string& ending);
/// Adds both axes to the chart, and attaches them to each of its series.
void attachAxes(QChart& chart, QAbstractAxis* bottom, QAbstractAxis* left);

} // namespace shakedown
