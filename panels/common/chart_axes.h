#pragma once

#include "core/tuning/tunable.h"

#include <QCategoryAxis>
#include <QChart>

namespace shakedown {

// Qt Charts, in the theme.

/// With no legend, frame or margin.
void makePlain(QChart& chart);
/// Takes out its series and axes, and gives it the present theme's background.
void clearChart(QChart& chart);
/// Labels of our own, as Qt Charts would follow the locale and read a user's text as HTML.
QCategoryAxis* labelledAxis(Range range, const std::vector<std::pair<double, std::string>>& labels, QFont font);
std::vector<std::pair<double, std::string>> roundLabels(Range range, int count, const std::string& ending);
/// To the chart, and to each of its series.
void attachAxes(QChart& chart, QAbstractAxis* bottom, QAbstractAxis* left);

} // namespace shakedown
