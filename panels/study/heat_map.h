#pragma once

#include "runner/study/summary.h"

#include <qcustomplot.h>

namespace shakedown {

/// A metric's mean over two keys. A cross marks each cell in which a run fails.
class HeatMap final : public QCustomPlot {
    Q_OBJECT

public:
    HeatMap();

    void display(std::shared_ptr<const study::Summary> summary);
    /// Outlines the cell of the run `open`. Null removes the outline.
    void mark(const study::Row* open);

signals:
    void chosen(std::shared_ptr<const shakedown::study::Row> row);

private:
    [[nodiscard]] const study::Summary::Cell* cellAt(QPointF point) const;

    std::shared_ptr<const study::Summary> m_summary;
    QCPColorMap* m_colours;
    QCPColorScale* m_key;
    QCPCurve* m_crosses;
    QCPItemRect* m_frame;
};

} // namespace shakedown
