#include "panels/common/chart_axes.h"

#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QGraphicsLayout>

namespace shakedown {

void makePlain(QChart& chart) {
    chart.legend()->hide();
    chart.setMargins({0, 4, 6, 0});
    chart.layout()->setContentsMargins(0, 0, 0, 0);
    chart.setBackgroundRoundness(0);
}

void clearChart(QChart& chart) {
    chart.setBackgroundBrush(currentTheme().panel);
    chart.removeAllSeries();
    for (QAbstractAxis* axis : chart.axes()) {
        chart.removeAxis(axis);
        delete axis;
    }
}

QCategoryAxis* labelledAxis(Range range, const std::vector<std::pair<double, std::string>>& labels, QFont font) {
    const Theme& theme = currentTheme();
    auto* axis = new QCategoryAxis;
    axis->setRange(range.low, range.high);
    axis->setStartValue(range.low - range.width());
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    for (const auto& [value, label] : labels)
        axis->append(qt(label).toHtmlEscaped(), value);
    font.setPointSizeF(font.pointSizeF() - 1);
    axis->setLabelsFont(font);
    axis->setTitleFont(font);
    axis->setLabelsColor(theme.muted);
    axis->setTitleBrush(theme.muted);
    axis->setTruncateLabels(false);
    axis->setLineVisible(false);
    axis->setGridLineColor(withAlpha(theme.border, 130));
    return axis;
}

std::vector<std::pair<double, std::string>> roundLabels(Range range, int count, const std::string& ending) {
    std::vector<std::pair<double, std::string>> labels;
    const double step = niceCeiling(range.width() / std::max(count, 2));
    const double first = std::ceil(range.low / step);
    for (int i = 0; i <= count && (first + i) * step <= range.high; ++i)
        labels.emplace_back((first + i) * step, roundedText(withoutNoise((first + i) * step), 12) + ending);
    return labels;
}

void attachAxes(QChart& chart, QAbstractAxis* bottom, QAbstractAxis* left) {
    chart.addAxis(bottom, Qt::AlignBottom);
    chart.addAxis(left, Qt::AlignLeft);
    for (QAbstractSeries* series : chart.series()) {
        series->attachAxis(bottom);
        series->attachAxis(left);
    }
}

} // namespace shakedown
