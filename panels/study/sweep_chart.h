#pragma once

#include "runner/study/summary.h"

#include <QChartView>

namespace shakedown {

/// A metric against one key: a line through the means, a band from least to most, and a mark for each run.
class SweepChart final : public QChartView {
    Q_OBJECT

public:
    SweepChart();

    /// For `mark`: `present` is the document's value, as an axis position; `open` is the number of the run to circle.
    void display(std::shared_ptr<const study::Summary> summary);
    void mark(double present, std::size_t open);
    [[nodiscard]] QPointF pointOf(const study::Summary::Dot& dot) const;
    [[nodiscard]] const study::Summary* summary() const { return m_summary.get(); }

signals:
    void chosen(std::shared_ptr<const shakedown::study::Row> row);

protected:
    void drawForeground(QPainter* painter, const QRectF& area) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void addSeries(std::size_t series);
    /// Adds one unbroken part of a series. `stretch` holds the points of its minima, its means and its maxima.
    void addStretch(std::size_t series, const std::array<QList<QPointF>, 3>& stretch);
    void drawLegend(QPainter& painter) const;
    [[nodiscard]] const study::Summary::Dot* dotNear(QPointF point) const;

    std::shared_ptr<const study::Summary> m_summary;
    Range m_across{0, 1};
    Range m_up{0, 1};
    double m_present = missing;
    std::size_t m_open = 0;
};

/// Tooltip text for a run: its values, the metric, and what fails.
QString runTip(const study::Row& row, const std::string& metric);

} // namespace shakedown
